sortie_add_folders()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  sortie_program(sortied SOURCES ${sources} LINK sortie_command_line sortie_web spdlog::spdlog)
endif()
