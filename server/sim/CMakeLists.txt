sortie_library(sim HOT PRIVATE xxhash::headers)
