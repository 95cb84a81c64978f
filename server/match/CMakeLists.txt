sortie_library(match PUBLIC sortie_pilot sortie_replay sortie_scenario sortie_wire PRIVATE OpenSSL::Crypto)
