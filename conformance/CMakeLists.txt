sortie_program(sortie-conformance LINK sortie_mission sortie_pilot nlohmann_json::nlohmann_json)
