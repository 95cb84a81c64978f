# cmake -DLIBRARY=folder "-DFOLDERS=first;second" -P check_folders.cmake
#
# Fails, naming each, if a file of the library includes a header from a folder later than its own.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET LIBRARY FILENAME prefix)
list(APPEND FOLDERS .)

function(rank_of path result)
  set(folder .)
  if(path MATCHES "^([^/]+)/")
    set(folder "${CMAKE_MATCH_1}")
  endif()
  list(FIND FOLDERS "${folder}" rank)
  if(rank EQUAL -1)
    message(FATAL_ERROR "${prefix}/${folder} is not among the FOLDERS of ${prefix}/CMakeLists.txt.")
  endif()
  set(${result} ${rank} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE "${LIBRARY}" "${LIBRARY}/*.h" "${LIBRARY}/*.cpp")
foreach(file IN LISTS files)
  rank_of("${file}" own_rank)
  file(STRINGS "${LIBRARY}/${file}" includes REGEX "^#include \"${prefix}/")
  list(TRANSFORM includes REPLACE "^#include \"${prefix}/([^\"]+)\".*" "\\1")
  foreach(header IN LISTS includes)
    rank_of("${header}" rank)
    if(rank GREATER own_rank)
      message(SEND_ERROR "${prefix}/${file} may not include ${prefix}/${header}: see ${prefix}/CMakeLists.txt.")
    endif()
  endforeach()
endforeach()
