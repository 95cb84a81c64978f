sortie_library(view PUBLIC sortie_pilot sortie_recording)
