add_custom_target(unit_tests) # Builds every test with the label "unit".
sortie_add_folders()
