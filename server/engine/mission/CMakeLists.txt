sortie_library(mission PUBLIC sortie_sim sortie_text PRIVATE sortie_disk nlohmann_json::nlohmann_json
               APART syntax/json_parse.cpp)
sortie_embed(sortie_mission standard.h kStandard builtin/standard/*.json)
sortie_embed(sortie_mission missions.h kMissions builtin/missions/*.json)
sortie_embed(sortie_mission starter.h kStarter builtin/starter.json)
