sortie_library(scene PUBLIC sortie_fuzz sortie_mission PRIVATE sortie_disk sortie_text)
