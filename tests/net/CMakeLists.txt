sortie_test(net LINK Boost::headers sortie_net)
