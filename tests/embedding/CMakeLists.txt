# Whoever links sanitized libraries needs the same flags, which a project outside does not have.
if(SORTIE_SANITIZE)
  return()
endif()

foreach(way IN ITEMS installed subdirectory)
  add_test(NAME embedding_${way}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embed.sh" ${way} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(embedding_${way} PROPERTIES LABELS embedding TIMEOUT 900 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endforeach()
