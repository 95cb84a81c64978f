cmake_minimum_required(VERSION 3.25)
project(Sortie VERSION 0.1.0 LANGUAGES CXX)

option(SORTIE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
include(cmake/targets.cmake)
include(cmake/embed.cmake)

add_subdirectory(orderfuzz)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client-cli)
add_subdirectory(client-web)
add_subdirectory(tests/conformance/runner)
add_subdirectory(packaging)

if(SORTIE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
