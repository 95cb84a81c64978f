sortie_library(client PUBLIC sortie_pilot sortie_replay)
