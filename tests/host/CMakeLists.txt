sortie_test(net LINK Boost::headers sortie_net sortie_test_support)
