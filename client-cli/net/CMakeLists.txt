sortie_library(net WITHIN client-cli PUBLIC sortie_client sortie_transport PRIVATE sortie_disk OpenSSL::Crypto)
set_target_properties(sortie_net PROPERTIES POSITION_INDEPENDENT_CODE ON) # The Python package links it.
