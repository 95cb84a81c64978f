# A project of its own, so that this folder can be copied, added as a subdirectory or installed by itself.
cmake_minimum_required(VERSION 3.16)
project(orderfuzz VERSION 0.1.0 LANGUAGES CXX)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(orderfuzz INTERFACE)
add_library(orderfuzz::orderfuzz ALIAS orderfuzz)
target_compile_features(orderfuzz INTERFACE cxx_std_17)
target_include_directories(orderfuzz INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

set(package "${CMAKE_INSTALL_DATADIR}/cmake/orderfuzz")
write_basic_package_version_file(orderfuzzConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(TARGETS orderfuzz EXPORT orderfuzz)
install(EXPORT orderfuzz NAMESPACE orderfuzz:: FILE orderfuzzConfig.cmake DESTINATION "${package}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/orderfuzzConfigVersion.cmake" DESTINATION "${package}")
install(DIRECTORY include/orderfuzz DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/orderfuzz")
