sortie_test(cli LINK OpenSSL::Crypto sortie_commands sortie_test_support)
