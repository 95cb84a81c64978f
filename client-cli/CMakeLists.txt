add_subdirectory(net)

# The subcommands are a library, so that tests can link them.
sortie_library(commands
  PUBLIC sortie_fuzz sortie_host sortie_net sortie_scene sortie_solo
         nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Boost::headers)
sortie_program(sortie SOURCES main.cpp LINK sortie_commands)
sortie_split_unit(sortie_commands duel load online solo terminal)
