sortie_library(disk PRIVATE sortie_text)
