sortie_library(wire PUBLIC sortie_proto sortie_text)
