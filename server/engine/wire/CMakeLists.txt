sortie_library(wire PUBLIC sortie_codec)
