sortie_library(replay PUBLIC sortie_client sortie_view)
