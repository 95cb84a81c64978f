# These tests run the fuzzer on a copy of the simulation with bugs planted in it. The copy defines every symbol
# of sortie_sim, so the linker takes nothing from the real one.
sortie_test(planted LINK sortie_fuzz sortie_test_support xxhash::headers)

file(GLOB_RECURSE originals CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/server/engine/sim/*.cpp"
  "${PROJECT_SOURCE_DIR}/server/engine/sim/*.h")
set(copy "${CMAKE_CURRENT_BINARY_DIR}/planted_sim.cc") # Not .cpp, which the linters would read.
add_custom_command(OUTPUT "${copy}"
  COMMAND "${SORTIE_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/plant.py" "${PROJECT_SOURCE_DIR}/server/engine/sim" "${copy}"
  DEPENDS plant.py ${originals}
  VERBATIM)
target_sources(planted_tests PRIVATE "${copy}")
target_include_directories(planted_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
set_source_files_properties("${copy}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
