sortie_test(storage LINK sortie_host sortie_test_support)
target_compile_options(storage_tests PRIVATE ${SORTIE_OPTIMIZE_REST}) # Its storms run by the thousand.
