sortie_library(recording PUBLIC sortie_codec PRIVATE PkgConfig::zstd xxhash::headers)
target_compile_definitions(sortie_recording PRIVATE "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
