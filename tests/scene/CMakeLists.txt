sortie_test(scene LINK sortie_scene sortie_test_support)
