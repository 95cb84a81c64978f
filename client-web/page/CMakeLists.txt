sortie_library(page PRIVATE fmt::fmt OpenSSL::Crypto)
sortie_embed(sortie_page page.h kPage ../src/*.* ../src/*/*.js BASE ../src)
