sortie_test(host LINK OpenSSL::Crypto SQLiteCpp sortie_host sortie_net sortie_test_support)
