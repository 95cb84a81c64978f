sortie_program(sortie-conformance LINK sortie_mission sortie_command_line fmt::fmt nlohmann_json::nlohmann_json)
