sortie_library(match PUBLIC sortie_command_line sortie_view sortie_wire PRIVATE OpenSSL::Crypto)
