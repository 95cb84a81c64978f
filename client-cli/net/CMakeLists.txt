sortie_library(net WITHIN client-cli PUBLIC sortie_client sortie_transport PRIVATE sortie_disk)
