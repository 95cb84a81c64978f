sortie_test(sim LINK sortie_sim sortie_test_support)
