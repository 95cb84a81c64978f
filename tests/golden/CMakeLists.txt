sortie_test(golden LINK sortie_recording sortie_disk PkgConfig::zstd)
