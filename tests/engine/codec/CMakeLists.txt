sortie_test(codec LINK Boost::headers sortie_codec sortie_mission sortie_test_support)
