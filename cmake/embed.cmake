# Compiles data files into a library, so that the programs need nothing beside them.

function(sortie_write_embedded output constant base)
  list(LENGTH ARGN count)
  set(rows "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    if(base)
      file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}/${base}" "${path}")
    endif()
    file(SIZE "${path}" size)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND rows "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.h.in" "${output}" @ONLY)
endfunction()

# sortie_embed(TARGET HEADER CONSTANT PATTERN... [BASE folder])
#
# After sortie_embed(sortie_mission_format missions.h kMissions builtin/*.json), that library's sources can include
# "embedded/missions.h" and read sortie::embedded::kMissions: a constexpr array, sorted by path, of
# {.name = "dogfight.json", .bytes = "..."}. Both fields are string views, and any bytes will do. With
# BASE, a name is the file's path from that folder.
function(sortie_embed target header constant)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" BASE "")
  set(paths "")
  if(arg_UNPARSED_ARGUMENTS)
    file(GLOB paths CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(root "${CMAKE_CURRENT_BINARY_DIR}/generated")
  sortie_write_embedded("${root}/embedded/${header}" ${constant} "${arg_BASE}" ${paths})
  target_include_directories(${target} SYSTEM PRIVATE "${root}")
endfunction()

# The same for one file that the build itself makes. Its folder is apart, and is searched first, or a header of
# that name that other settings have left would pass for up to date.
function(sortie_embed_built target header constant path)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/built")
  add_custom_command(OUTPUT "${root}/embedded/${header}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${root}/embedded/${header}" -DCONSTANT=${constant} "-DINPUT=${path}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${path}"
    VERBATIM)
  target_sources(${target} PRIVATE "${root}/embedded/${header}")
  target_include_directories(${target} SYSTEM BEFORE PRIVATE "${root}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  sortie_write_embedded("${OUTPUT}" ${CONSTANT} "" "${INPUT}")
  file(TOUCH "${OUTPUT}")
endif()
