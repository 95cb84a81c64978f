# The one-way graph of libraries. A library may link only those in layers before its own, and sees the
# headers of only those it links, so an include against the graph does not compile.

set(SORTIE_ENGINE_LAYERS
  "sim text proto"
  "mission_format pilot codec"
  "recording wire"
  "view client"
  "replay solo")
# All that the engine may link besides itself. None of these needs files, sockets, a clock or threads.
set(SORTIE_ENGINE_DEPENDENCIES
  fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc PkgConfig::zstd xxhash::headers)
string(REPLACE " " ";" SORTIE_ENGINE_LIBRARIES "${SORTIE_ENGINE_LAYERS}")
# What other projects may link, and `cmake --install` installs: the engine, and reading and writing its files.
set(SORTIE_PUBLIC_LIBRARIES ${SORTIE_ENGINE_LIBRARIES} disk mission recording_files)

set(SORTIE_LAYERS ${SORTIE_ENGINE_LAYERS}
  "disk page"
  "mission recording_files"
  "command_line transport"
  "fuzz match net"
  "host scene"
  "commands test_support")

function(sortie_layer_of name result)
  set(depth 0)
  foreach(layer IN LISTS SORTIE_LAYERS)
    if(" ${layer} " MATCHES " ${name} ")
      set(${result} ${depth} PARENT_SCOPE)
      return()
    endif()
    math(EXPR depth "${depth} + 1")
  endforeach()
  message(FATAL_ERROR "The library \"${name}\" has no layer: give it one in cmake/layers.cmake.")
endfunction()

# Stops the configuration if the library `name` may not link one of the targets that follow.
function(sortie_check_layers name)
  sortie_layer_of(${name} own_layer)
  foreach(target IN LISTS ARGN)
    if(target MATCHES "^sortie_(.+)")
      sortie_layer_of(${CMAKE_MATCH_1} linked_layer)
      if(linked_layer GREATER_EQUAL own_layer)
        message(FATAL_ERROR "sortie_${name} may not link ${target}: see cmake/layers.cmake.")
      endif()
    elseif(name IN_LIST SORTIE_ENGINE_LIBRARIES AND NOT target IN_LIST SORTIE_ENGINE_DEPENDENCIES)
      message(FATAL_ERROR "sortie_${name} is in the engine, and may not link ${target}: see cmake/layers.cmake.")
    endif()
  endforeach()
endfunction()

# Lets `target`, and whatever links it, include the current folder's headers as "FOLDER/header.h".
# The include path holds a link to this one folder, because its parent would expose its siblings too.
# A further argument goes before FOLDER.
function(sortie_export_headers target)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(MAKE_DIRECTORY "${root}/${ARGN}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${ARGN}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()

# The same rule inside one library, whose folders share an include path: a file may include its own folder's
# headers and those of the folders listed before it. Loose files come last, unless "." is listed.
function(sortie_check_folders target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cpp)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_folders.cmake")
  add_custom_command(OUTPUT folders.checked
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${CMAKE_CURRENT_SOURCE_DIR}" "-DFOLDERS=${ARGN}" -P "${script}"
    COMMAND "${CMAKE_COMMAND}" -E touch folders.checked
    DEPENDS ${files} "${script}"
    COMMENT "Checking the includes between the folders of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE folders.checked)
endfunction()
