sortie_program(sortie-bench
  LINK sortie_client sortie_fuzz sortie_host sortie_match sortie_test_support benchmark::benchmark_main box2d::box2d)
target_compile_options(sortie-bench PRIVATE ${SORTIE_OPTIMIZE_HOT})
set_target_properties(sortie-bench PROPERTIES EXCLUDE_FROM_ALL ON)
target_sources(sortie-bench PRIVATE ../worst_tick/recipe.cpp)
target_include_directories(sortie-bench PRIVATE ..)
