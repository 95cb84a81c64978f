sortie_library(pilot HOT PUBLIC sortie_sim)
