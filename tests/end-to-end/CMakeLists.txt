# Each test_*.py is a unittest module that drives the real programs, found in the folder $SORTIE_BIN.
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_test(NAME end-to-end/${name}
    COMMAND "${SORTIE_PYTHON}" -B -m unittest ${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(end-to-end/${name} PROPERTIES
    LABELS end-to-end TIMEOUT 600 ENVIRONMENT "SORTIE_BIN=${PROJECT_BINARY_DIR}/bin")
endforeach()
