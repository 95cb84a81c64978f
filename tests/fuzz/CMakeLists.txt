sortie_test(fuzz LINK checked_sim sortie_fuzz sortie_test_support)
