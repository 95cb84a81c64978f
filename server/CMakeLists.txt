sortie_add_folders()

sortie_program(sortied SOURCES main.cpp LINK sortie_host)
