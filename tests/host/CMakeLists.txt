sortie_test(host LINK Boost::headers OpenSSL::Crypto sortie_commands sortie_test_support)
