add_test(NAME conformance
  COMMAND "${SORTIE_PYTHON}" -B -m unittest test_conformance
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(conformance PROPERTIES
  LABELS end-to-end TIMEOUT 600 ENVIRONMENT "SORTIE_BIN=${PROJECT_BINARY_DIR}/bin")
