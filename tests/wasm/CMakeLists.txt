# The module's own Zstandard decoder, compiled for this machine to be held against libzstd.
sortie_test(wasm LINK PkgConfig::zstd xxhash::headers)
set(wasm "${PROJECT_SOURCE_DIR}/client-web/wasm")
target_sources(wasm_tests PRIVATE "${wasm}/port/zstd/entropy.cpp" "${wasm}/port/zstd/frame.cpp")
target_include_directories(wasm_tests PRIVATE "${wasm}")
