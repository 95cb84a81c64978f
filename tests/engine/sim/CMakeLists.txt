sortie_test(sim LINK checked_sim sortie_mission sortie_test_support)

add_test(NAME folder_order COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/folder_order.cmake")
set_tests_properties(folder_order PROPERTIES LABELS unit TIMEOUT 60)
