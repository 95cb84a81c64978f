# Makes bin/sortie-libfuzzer, and fits the product's libraries to it. docs/building.md gives the reasons.

file(GLOB readers CONFIGURE_DEPENDS "${server}/scene/*.cpp")
list(FILTER readers EXCLUDE REGEX "/save.cpp$")
add_library(libfuzzer_readers OBJECT ${readers}
  "${server}/host/http/json_wire.cpp" "${server}/host/http/enum_names.cpp")
sortie_compile_as_unit(libfuzzer_readers -O1)
target_include_directories(libfuzzer_readers PRIVATE ${borrowed_headers})
target_link_libraries(libfuzzer_readers PRIVATE sortie_match sortie_disk)

add_executable(sortie-libfuzzer)
target_link_libraries(sortie-libfuzzer PRIVATE libfuzzer_targets libfuzzer_readers libfuzzer_page)
target_link_options(sortie-libfuzzer PRIVATE -fsanitize=fuzzer -fprofile-instr-generate)
set_target_properties(sortie-libfuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# No target calls these, and they are slow to compile.
file(GLOB unused "${server}/engine/codec/state_json.cpp" "${server}/engine/recording/analysis/*.cpp")
set_source_files_properties(${unused} TARGET_DIRECTORY sortie_codec sortie_recording PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties("${server}/engine/codec/event_json.cpp" TARGET_DIRECTORY sortie_codec
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-fno-sanitize=all") # The linker alone needs it.

# Edges for libFuzzer and lines for llvm-cov, in the parsers and in validation alone.
set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table -fprofile-instr-generate -fcoverage-mapping)
foreach(target sortie_text sortie_mission_format sortie_codec sortie_recording sortie_wire sortie_match
               libfuzzer_readers libfuzzer_page)
  target_compile_options(${target} PRIVATE ${coverage})
endforeach()
file(GLOB validation "${server}/engine/sim/mission/validate*.cpp" "${server}/engine/sim/restore*.cpp")
set_source_files_properties(${validation} TARGET_DIRECTORY sortie_sim
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${coverage}")

# Embeds the built-in files again, with each picture of several rows replaced by one of six pixels.
function(embed_with_small_art header constant pattern)
  file(GLOB originals "${server}/engine/mission/builtin/${pattern}")
  set(copies "")
  foreach(original IN LISTS originals)
    cmake_path(GET original FILENAME name)
    file(READ "${original}" text)
    string(REGEX REPLACE "(\"[-.*#]+\",[ \n]*)+\"[-.*#]+\"" "\"*-.\", \"**#\"" text "${text}")
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/small_art/${name}" "${text}")
    list(APPEND copies "${CMAKE_CURRENT_BINARY_DIR}/small_art/${name}")
  endforeach()
  sortie_write_embedded("${CMAKE_CURRENT_BINARY_DIR}/small_art/embedded/${header}" ${constant} "" ${copies})
endfunction()
embed_with_small_art(standard.h kStandard standard/*.json)
embed_with_small_art(power_ups.h kPowerUps power-up*.json)
target_include_directories(sortie_mission_format SYSTEM BEFORE PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/small_art")
