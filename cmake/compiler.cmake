# How everything is compiled: language, warnings, optimisation, sanitizers, and ccache and mold if present.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

# The optimiser's time goes where the program's does. Libraries marked HOT run on every tick, and are too
# slow to test with no optimisation at all; the rest mostly wait for the network or the disk.
set(SORTIE_OPTIMIZE "" CACHE STRING "One level, such as -O0, for all libraries and programs")
if(SORTIE_OPTIMIZE)
  set(SORTIE_OPTIMIZE_HOT ${SORTIE_OPTIMIZE})
  set(SORTIE_OPTIMIZE_REST ${SORTIE_OPTIMIZE})
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(SORTIE_OPTIMIZE_HOT -O1)
  set(SORTIE_OPTIMIZE_REST -O0)
else()
  set(SORTIE_OPTIMIZE_HOT -O3)
  set(SORTIE_OPTIMIZE_REST -O1)
endif()

option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wold-style-cast -Wcast-qual
  -Wimplicit-fallthrough -Wformat=2
  -Wno-missing-field-initializers # Designated initialisers leave out the fields that keep their defaults.
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # When optimising, GCC 12 raises these two on correct uses of std::string and std::optional.
  add_compile_options(-Wduplicated-cond -Wno-restrict -Wno-maybe-uninitialized)
  add_compile_options(-Wno-psabi) # It notes that GCC 4.5 passed aligned structs in another way.
endif()

set(SORTIE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")
if(SORTIE_SANITIZE)
  add_compile_options(-fsanitize=${SORTIE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SORTIE_SANITIZE})
  # GCC warns that TSan does not model the fences in Asio.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

find_program(SORTIE_CCACHE ccache)
if(SORTIE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${SORTIE_CCACHE}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold SORTIE_HAS_MOLD)
if(SORTIE_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
