sortie_library(host
  PUBLIC sortie_command_line sortie_match sortie_page
  PRIVATE Boost::headers OpenSSL::SSL spdlog::spdlog Threads::Threads
  APART http/http_layer.cpp)
