# All of the engine in one shared object, as a Python module has it, and a program that calls that.
cmake_minimum_required(VERSION 3.25)
project(Module LANGUAGES CXX)
find_package(Sortie REQUIRED)

set(engine sim text proto mission_format pilot codec recording wire view client)
list(TRANSFORM engine PREPEND sortie_)
add_library(module SHARED module.cpp)
target_link_libraries(module PRIVATE ${engine})
list(TRANSFORM engine REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
target_link_options(module PRIVATE
  LINKER:--whole-archive ${archives} LINKER:--no-whole-archive LINKER:--no-undefined LINKER:-z,text)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE module)
