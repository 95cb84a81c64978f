sortie_test(host LINK OpenSSL::Crypto SQLiteCpp sortie_commands sortie_test_support)
