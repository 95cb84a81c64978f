# The page's own readers of Zstandard and protobuf, compiled for this machine. Two namespaces are renamed, so that
# they can share a program with the libraries that they stand in for.
set(wasm "${PROJECT_SOURCE_DIR}/client-web/wasm")
file(GLOB schemas "${PROJECT_SOURCE_DIR}/proto/sortie/v1/*.proto")
add_custom_command(OUTPUT descriptors.cpp
  COMMAND "${SORTIE_PYTHON}" -B "${wasm}/generate/classes.py" "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS ${schemas} "${wasm}/generate/classes.py" "${wasm}/generate/schema.py")

add_library(libfuzzer_page OBJECT rewrite.cpp descriptors.cpp
  "${wasm}/port/protobuf/message.cpp" "${wasm}/port/protobuf/wire_format.cpp"
  "${wasm}/port/zstd/entropy.cpp" "${wasm}/port/zstd/frame.cpp")
sortie_compile_as_unit(libfuzzer_page -O1)
target_compile_definitions(libfuzzer_page PRIVATE google=page_google v1=page_v1)
target_include_directories(libfuzzer_page PRIVATE "${wasm}" "${wasm}/port/include")
target_include_directories(libfuzzer_page SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(libfuzzer_page PRIVATE PkgConfig::utf8proc xxhash::headers)
