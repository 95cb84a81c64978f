sortie_library(replay
  PUBLIC sortie_codec sortie_disk sortie_mission
  PRIVATE OpenSSL::Crypto PkgConfig::zstd Threads::Threads xxhash::headers)
target_compile_definitions(sortie_replay PRIVATE "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
