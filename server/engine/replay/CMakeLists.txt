sortie_library(replay PUBLIC sortie_view)
