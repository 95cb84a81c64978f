sortie_library(transport WITHIN host
  PUBLIC Boost::headers sortie_wire Threads::Threads
  PRIVATE OpenSSL::SSL sortie_text)
set_target_properties(sortie_transport PROPERTIES POSITION_INDEPENDENT_CODE ON) # The Python package links it.
