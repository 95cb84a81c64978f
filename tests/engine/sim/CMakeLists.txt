sortie_test(sim LINK sortie_sim sortie_mission sortie_test_support)
