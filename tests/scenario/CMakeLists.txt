sortie_test(scenario LINK sortie_scenario)
