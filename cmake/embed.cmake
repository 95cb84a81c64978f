# Compiles data files into a library, so that the programs need nothing beside them.

# sortie_embed(TARGET HEADER CONSTANT PATTERN... [BASE folder])
#
# After sortie_embed(sortie_mission_format missions.h kMissions builtin/*.json), that library's sources can include
# "embedded/missions.h" and read sortie::embedded::kMissions: a constexpr array, sorted by path, of
# {.name = "dogfight.json", .bytes = "..."}. Both fields are string views, and any bytes will do. With
# BASE, a name is the file's path from that folder.
function(sortie_embed target header constant)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" BASE "")
  file(GLOB paths CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  list(LENGTH paths count)

  set(rows "")
  foreach(path IN LISTS paths)
    cmake_path(GET path FILENAME name)
    if(arg_BASE)
      file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}/${arg_BASE}" "${path}")
    endif()
    file(SIZE "${path}" size)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND rows "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
  endforeach()

  set(root "${CMAKE_CURRENT_BINARY_DIR}/generated")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.h.in" "${root}/embedded/${header}" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE "${root}")
endfunction()
