sortie_library(recording_files PUBLIC sortie_disk sortie_recording PRIVATE OpenSSL::Crypto sortie_text Threads::Threads)
