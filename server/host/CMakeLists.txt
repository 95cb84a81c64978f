add_subdirectory(transport)

sortie_library(host
  PUBLIC sortie_command_line sortie_match sortie_page sortie_recording_files sortie_transport
  PRIVATE Boost::url OpenSSL::Crypto spdlog::spdlog SQLiteCpp
  FOLDERS transport metrics config scheduling storage admission http . daemon)

# Each folder is a unit of its own, and the loose files are one more.
get_target_property(sources sortie_host SOURCES)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[^/]+/" folder "${source}")
  string(MAKE_C_IDENTIFIER "${folder}host" unit)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
endforeach()
set_target_properties(sortie_host PROPERTIES UNITY_BUILD_MODE GROUP)
