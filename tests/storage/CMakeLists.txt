sortie_test(storage LINK sortie_host sortie_test_support)
