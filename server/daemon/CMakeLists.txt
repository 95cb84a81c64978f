sortie_library(daemon PUBLIC sortie_command_line sortie_net PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)
