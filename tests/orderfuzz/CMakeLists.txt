sortie_test(orderfuzz LINK orderfuzz::orderfuzz)

add_subdirectory("${PROJECT_SOURCE_DIR}/orderfuzz/examples" examples)

add_test(NAME orderfuzz_install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install.sh" "${PROJECT_SOURCE_DIR}/orderfuzz")
set_tests_properties(orderfuzz_install PROPERTIES TIMEOUT 600 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
