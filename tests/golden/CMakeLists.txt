sortie_test(golden LINK sortie_mission sortie_recording_files PkgConfig::zstd)
