sortie_library(transport WITHIN host
  PUBLIC Boost::headers sortie_wire Threads::Threads
  PRIVATE OpenSSL::SSL sortie_text)
