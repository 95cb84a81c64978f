list(TRANSFORM SORTIE_ENGINE_LIBRARIES REPLACE ".+" "$<TARGET_FILE:sortie_\\0>" OUTPUT_VARIABLE archives)
list(JOIN archives : archives)

add_test(NAME purity
  COMMAND "${SORTIE_PYTHON}" -B -m unittest test_purity test_engine
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(purity PROPERTIES LABELS purity TIMEOUT 600 ENVIRONMENT "SORTIE_ENGINE_ARCHIVES=${archives}")
