sortie_library(mission_format PUBLIC sortie_sim sortie_text PRIVATE nlohmann_json::nlohmann_json
               APART syntax/json_parse.cpp)
sortie_embed(sortie_mission_format standard.h kStandard builtin/standard/*.json)
sortie_embed(sortie_mission_format missions.h kMissions builtin/missions/*.json)
sortie_embed(sortie_mission_format power_ups.h kPowerUps builtin/power-up*.json)
sortie_embed(sortie_mission_format starter.h kStarter builtin/starter.json)
