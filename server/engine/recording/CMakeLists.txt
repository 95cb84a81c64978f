sortie_library(recording
  PUBLIC sortie_codec sortie_disk sortie_mission
  PRIVATE OpenSSL::Crypto PkgConfig::zstd Threads::Threads xxhash::headers)
target_compile_definitions(sortie_recording PRIVATE "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
