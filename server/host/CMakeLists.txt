sortie_library(net
  PUBLIC sortie_client sortie_match
  PRIVATE Boost::headers OpenSSL::SSL Threads::Threads)
