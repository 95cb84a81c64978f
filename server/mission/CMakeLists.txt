sortie_library(mission PUBLIC sortie_sim sortie_text PRIVATE nlohmann_json::nlohmann_json)
