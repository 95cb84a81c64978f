sortie_library(replay
  PUBLIC sortie_codec sortie_mission
  PRIVATE OpenSSL::Crypto PkgConfig::zstd Threads::Threads xxhash::headers)
