# What the tests of several folders share, included as "support/NAME.h".
sortie_library(test_support PUBLIC sortie_sim sortie_mission GTest::gmock fmt::fmt)
