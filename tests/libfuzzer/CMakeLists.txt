# The libFuzzer targets, which scripts/libfuzzer.sh builds and runs. Any other build only checks that they compile.
option(SORTIE_LIBFUZZER "Make this a build of the libFuzzer targets, and fit for nothing else" OFF)
set(server "${PROJECT_SOURCE_DIR}/server")

add_library(libfuzzer_script STATIC script.proto)
protobuf_generate(TARGET libfuzzer_script IMPORT_DIRS "${PROJECT_SOURCE_DIR}/proto" "${server}/match")
target_include_directories(libfuzzer_script SYSTEM
  PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_BINARY_DIR}/server/match")
target_link_libraries(libfuzzer_script PUBLIC sortie_match)
target_compile_options(libfuzzer_script PRIVATE -w)

sortie_glob_sources(sources)
add_library(libfuzzer_targets OBJECT ${sources})
sortie_compile_as_unit(libfuzzer_targets "$<IF:$<BOOL:${SORTIE_LIBFUZZER}>,-O1,-O0>")
target_link_libraries(libfuzzer_targets PUBLIC libfuzzer_script sortie_disk PkgConfig::zstd)
target_compile_definitions(libfuzzer_targets PRIVATE "SORTIE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
# Only the headers of these two, whose libraries would bring in the whole server and the fuzzer of orders.
set(borrowed_headers
  "$<TARGET_PROPERTY:sortie_host,INTERFACE_INCLUDE_DIRECTORIES>"
  "$<TARGET_PROPERTY:sortie_scene,INTERFACE_INCLUDE_DIRECTORIES>")
target_include_directories(libfuzzer_targets PRIVATE ${borrowed_headers} "${PROJECT_SOURCE_DIR}/client-web/wasm")

if(SORTIE_LIBFUZZER)
  add_subdirectory(page)
  include(program.cmake)
endif()
