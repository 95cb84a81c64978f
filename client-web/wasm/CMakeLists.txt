# The engine as a WebAssembly module. It is a project of its own because it has another compiler;
# ../CMakeLists.txt builds it.
cmake_minimum_required(VERSION 3.25)
project(SortieWasm VERSION ${SORTIE_VERSION} LANGUAGES CXX)

cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
foreach(module compiler layers targets embed)
  include("${root}/cmake/${module}.cmake")
endforeach()
set(SORTIE_PUBLIC_LIBRARIES "")
# Every visitor downloads it. With -O2 the simulation would be a sixth faster, and the download a seventh larger.
set(SORTIE_OPTIMIZE_HOT -Os)
set(SORTIE_OPTIMIZE_REST -Oz)
add_compile_options(-fwasm-exceptions -mbulk-memory "-ffile-prefix-map=${root}=")
add_link_options(LINKER:--compress-relocations)

add_subdirectory(port)
add_subdirectory("${root}/server/engine" engine EXCLUDE_FROM_ALL)
# The state hash is a third of a tick unless every field's bytes are put in place inline.
set_source_files_properties("${root}/server/engine/sim/world/hash.cpp" "${root}/server/engine/sim/core/digest.cpp"
  TARGET_DIRECTORY sortie_sim
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O3;-mllvm;-inline-threshold=5000")

file(GLOB entries CONFIGURE_DEPENDS entries/*.cpp)
add_library(entries OBJECT ${entries})
sortie_compile_as_unit(entries ${SORTIE_OPTIMIZE_REST})
target_include_directories(entries PUBLIC .)
target_link_libraries(entries PUBLIC sortie_client sortie_mission_format sortie_replay)

add_executable(engine.wasm)
# The same with the solo game, and so with the readers of missions, which nothing else in the page needs.
add_executable(solo.wasm solo/solo.cpp)
target_compile_options(solo.wasm PRIVATE ${SORTIE_OPTIMIZE_REST})
target_link_libraries(solo.wasm PRIVATE sortie_solo)

foreach(module engine.wasm solo.wasm)
  target_link_libraries(${module} PRIVATE entries)
  # With the stack first, an overflow traps instead of writing over the data.
  target_link_options(${module} PRIVATE -mexec-model=reactor -s "LINKER:--stack-first,-z,stack-size=1048576")
  add_custom_command(TARGET ${module} POST_BUILD COMMAND gzip --best --force --keep --no-name ${module})
endforeach()
