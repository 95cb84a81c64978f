sortie_test(net LINK sortie_net sortie_test_support Boost::headers)
