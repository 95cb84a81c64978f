sortie_library(fuzz HOT PUBLIC sortie_pilot sortie_replay PRIVATE Threads::Threads xxhash::headers)
