sortie_test(net LINK sortie_net)
