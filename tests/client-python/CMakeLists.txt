# Each test_*.py is a unittest module for the package in the build's folder python/.
if(NOT SORTIE_PYTHON_PACKAGE)
  return()
endif()
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_test(NAME python/${name}
    COMMAND "${Python_EXECUTABLE}" -B -m unittest ${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(python/${name} PROPERTIES
    LABELS python TIMEOUT 600 ENVIRONMENT "SORTIE_BIN=${PROJECT_BINARY_DIR}/bin"
    ENVIRONMENT_MODIFICATION
      "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python;PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/end-to-end")
endforeach()
