sortie_test(fuzz LINK sortie_fuzz sortie_test_support)
