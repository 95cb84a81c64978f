sortie_test(text LINK sortie_text)
