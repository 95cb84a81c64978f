sortie_library(sim HOT PRIVATE xxhash::headers
  FOLDERS core mission world flight rules tick scoring damage phase things collision explosion objectives)
if(SORTIE_SANITIZE)
  target_compile_definitions(sortie_sim PRIVATE SORTIE_SLOW_ASSERTIONS)
endif()

# The rules are many small functions, which GCC by default finds too large to inline: 2% of a blast's tick.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(sortie_sim PRIVATE
    "$<$<NOT:$<CONFIG:Debug>>:--param=max-inline-insns-auto=80>")
endif()
