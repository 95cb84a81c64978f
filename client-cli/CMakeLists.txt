add_subdirectory(net)

# The subcommands are a library, so that tests can link them.
sortie_library(commands
  PUBLIC sortie_fuzz sortie_host sortie_net sortie_scene sortie_solo
         nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Boost::headers)
sortie_program(sortie SOURCES main.cpp LINK sortie_commands)

# Each folder here is a unit of its own, and the loose files are one more.
sortie_glob_sources(sources)
list(REMOVE_ITEM sources main.cpp)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[^/]+/" folder "${source}")
  string(MAKE_C_IDENTIFIER "${folder}commands" unit)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
endforeach()
set_target_properties(sortie_commands PROPERTIES UNITY_BUILD_MODE GROUP)
