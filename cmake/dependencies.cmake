# Other people's libraries. scripts/packages.sh names the Debian package of each.

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Header-only, so that the hash inlines and the simulation links against nothing.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(xxhash::headers INTERFACE IMPORTED)
target_include_directories(xxhash::headers INTERFACE "${XXHASH_INCLUDE_DIR}")
target_compile_definitions(xxhash::headers INTERFACE XXH_INLINE_ALL)

if(SORTIE_TESTS)
  find_package(benchmark REQUIRED)
  find_package(box2d REQUIRED)
  find_package(GTest CONFIG REQUIRED)
  find_package(rapidcheck REQUIRED)
  # The system's Python comes first, since it is the one that sees the system's protobuf package.
  find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()
