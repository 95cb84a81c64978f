add_subdirectory(transport)

sortie_library(host
  PUBLIC sortie_command_line sortie_match sortie_page sortie_recording_files sortie_transport
  PRIVATE Boost::url OpenSSL::Crypto spdlog::spdlog SQLiteCpp
  FOLDERS transport metrics config scheduling storage admission http . daemon)
sortie_split_unit(sortie_host daemon http)
