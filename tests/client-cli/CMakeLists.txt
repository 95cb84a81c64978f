sortie_test(cli LINK sortie_commands sortie_test_support)
