# The three kinds of target: a library, a program and a test. Each takes every .cpp file under its folder
# and compiles them as one unit, so that heavy headers are parsed once. File-local names must therefore be
# unique within a target.

# Adds every folder of the current one that has a CMakeLists.txt.
function(sortie_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# A subfolder with a CMakeLists.txt of its own is left to that.
function(sortie_glob_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  file(GLOB nested RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
  foreach(list IN LISTS nested)
    cmake_path(GET list PARENT_PATH folder)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(sortie_compile_as_unit target optimization)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE ${optimization})
endfunction()

# Compiles the files of a large library that are in the given folders as a second unit, to bound a compiler's
# memory. Every further unit would cost five seconds of parsing the same headers.
function(sortie_split_unit target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+" folder "${source}")
    if(folder IN_LIST ARGN)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP second)
    else()
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP first)
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Makes a library fit for other projects, shared objects among them, and installs it with the headers that are
# under `headers`, which they include as "FOLDER/header.h".
function(sortie_publish target headers)
  set(include "${CMAKE_INSTALL_INCLUDEDIR}/sortie")
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Or GCC would not inline a function that another shared object could replace. Clang does anyway.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} INTERFACE "$<INSTALL_INTERFACE:${include}>")
  install(TARGETS ${target} EXPORT Sortie COMPONENT development)
  install(DIRECTORY "${headers}" DESTINATION "${include}" COMPONENT development FILES_MATCHING PATTERN *.h)
endfunction()

# sortie_library(NAME [HOT] [WITHIN folder] [PUBLIC target...] [PRIVATE target...] [APART file...] [FOLDERS folder...])
#
# Makes sortie_NAME from the current folder, leaving out main.cpp. HOT gets full optimisation. APART files
# are compiled by themselves: one that alone needs a heavy header, or that is slow enough to run in parallel.
# FOLDERS lists its subfolders, each of which may include only those before it; "." is the loose files.
# WITHIN names the parent folder of a nested library, whose headers are included as "PARENT/FOLDER/header.h".
function(sortie_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "WITHIN" "PUBLIC;PRIVATE;APART;FOLDERS")
  set(target sortie_${name})
  sortie_check_layers(${name} ${arg_PUBLIC} ${arg_PRIVATE})

  sortie_glob_sources(sources)
  list(REMOVE_ITEM sources main.cpp)

  add_library(${target} STATIC ${sources})
  sortie_export_headers(${target} ${arg_WITHIN})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  sortie_compile_as_unit(${target} "$<IF:$<BOOL:${arg_HOT}>,${SORTIE_OPTIMIZE_HOT},${SORTIE_OPTIMIZE_REST}>")
  set_source_files_properties(${arg_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(name IN_LIST SORTIE_PUBLIC_LIBRARIES)
    sortie_publish(${target} "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  if(arg_FOLDERS)
    sortie_check_folders(${target} ${arg_FOLDERS})
  endif()
endfunction()

# sortie_program(NAME [SOURCES file...] LINK target...)
#
# Makes bin/NAME, from the whole current folder unless SOURCES are given.
function(sortie_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  if(NOT arg_SOURCES)
    sortie_glob_sources(arg_SOURCES)
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  sortie_compile_as_unit(${name} "${SORTIE_OPTIMIZE_REST}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endfunction()

# sortie_test(NAME LINK target...)
#
# Makes bin/NAME_tests from the current folder, with GoogleTest, GoogleMock and RapidCheck. The macro
# SORTIE_SOURCE_DIR is the project's root, for tests that read its files.
function(sortie_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  set(target ${name}_tests)
  sortie_glob_sources(sources)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${arg_LINK} GTest::gmock_main rapidcheck fmt::fmt)
  target_compile_definitions(${target} PRIVATE "SORTIE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  sortie_compile_as_unit(${target} -O0)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${target} PROPERTIES LABELS unit TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1984")
  add_dependencies(unit_tests ${target})
endfunction()
