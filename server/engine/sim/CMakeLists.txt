sortie_library(sim HOT PRIVATE xxhash::headers
  FOLDERS core mission world flight rules tick scoring damage phase things collision explosion objectives)
if(SORTIE_SANITIZE)
  target_compile_definitions(sortie_sim PRIVATE SORTIE_SLOW_ASSERTIONS)
endif()

# The rules are many small functions in one unit. GCC's default budget for inlining runs out before it gets
# to the loops over things.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(sortie_sim PRIVATE
    "$<$<NOT:$<CONFIG:Debug>>:--param=inline-unit-growth=150;--param=max-inline-insns-auto=80>")
endif()
