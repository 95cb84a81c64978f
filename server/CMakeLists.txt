sortie_add_folders()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  sortie_program(sortied SOURCES ${sources} LINK sortie_daemon sortie_web)
endif()
