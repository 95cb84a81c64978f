# What find_package(Sortie) reads. docs/embedding.md lists the targets.
include(CMakeFindDependencyMacro)

find_dependency(fmt)
find_dependency(nlohmann_json 3.11)
find_dependency(OpenSSL)
find_dependency(PkgConfig)
find_dependency(Protobuf)
find_dependency(Threads)
pkg_check_modules(utf8proc REQUIRED QUIET IMPORTED_TARGET libutf8proc)
pkg_check_modules(zstd REQUIRED QUIET IMPORTED_TARGET libzstd)
if(NOT TARGET xxhash::headers)
  add_library(xxhash::headers INTERFACE IMPORTED) # It is compiled into the libraries.
endif()

include("${CMAKE_CURRENT_LIST_DIR}/SortieTargets.cmake")
