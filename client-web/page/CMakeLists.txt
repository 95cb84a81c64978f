sortie_library(web
  PUBLIC sortie_fuzz sortie_net
  PRIVATE Boost::headers nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads
  APART http_layer.cpp)
sortie_embed(sortie_web page.h kPage page/*.* page/*/*.js BASE page)
