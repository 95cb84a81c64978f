sortie_test(wire LINK sortie_wire)
