sortie_library(codec PUBLIC sortie_proto sortie_sim sortie_text nlohmann_json::nlohmann_json)
