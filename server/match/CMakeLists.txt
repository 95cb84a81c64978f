sortie_library(match PUBLIC sortie_mission sortie_recording_files sortie_view sortie_wire PRIVATE OpenSSL::Crypto)
