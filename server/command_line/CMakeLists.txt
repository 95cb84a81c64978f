sortie_library(command_line PUBLIC sortie_mission
               PRIVATE sortie_disk CLI11::CLI11 APART command.cpp)
target_compile_definitions(sortie_command_line PRIVATE "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
# It runs once, and optimising CLI11 doubles the time it takes to compile.
target_compile_options(sortie_command_line PRIVATE -O0)
