sortie_library(text PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc)
