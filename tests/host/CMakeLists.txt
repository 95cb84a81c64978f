sortie_test(host LINK OpenSSL::Crypto sortie_host sortie_net sortie_test_support)
