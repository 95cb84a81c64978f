sortie_program(sortie-planted-bench SOURCES main.cpp ../planted/bugs.cpp
  LINK checked_sim sortie_fuzz sortie_test_support fmt::fmt)
target_include_directories(sortie-planted-bench PRIVATE ../planted)
set_target_properties(sortie-planted-bench PROPERTIES EXCLUDE_FROM_ALL ON)
