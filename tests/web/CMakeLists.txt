sortie_test(web LINK OpenSSL::Crypto sortie_test_support sortie_web)
