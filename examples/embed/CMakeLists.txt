# A project of its own that uses Sortie: an installed one, or with -DSORTIE_SOURCE=FOLDER a copy of its source.
cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES CXX)

if(SORTIE_SOURCE)
  add_subdirectory("${SORTIE_SOURCE}" sortie EXCLUDE_FROM_ALL)
else()
  find_package(Sortie 0.1 REQUIRED)
endif()

add_executable(duel duel.cpp)
target_link_libraries(duel PRIVATE sortie_sim sortie_mission sortie_pilot)
