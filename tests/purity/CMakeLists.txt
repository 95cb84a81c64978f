add_test(NAME purity
  COMMAND "${SORTIE_PYTHON}" -B -m unittest test_purity
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(purity PROPERTIES LABELS purity TIMEOUT 600)
