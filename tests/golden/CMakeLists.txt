sortie_test(golden LINK sortie_recording)
