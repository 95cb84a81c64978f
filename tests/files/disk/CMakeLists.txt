sortie_test(disk LINK sortie_disk sortie_test_support)
