sortie_library(sim HOT PRIVATE xxhash::headers)

# The rules are many small functions in one unit. GCC's default budget for inlining runs out before it gets
# to the loops over things.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(sortie_sim PRIVATE
    "$<$<NOT:$<CONFIG:Debug>>:--param=inline-unit-growth=150;--param=max-inline-insns-auto=80>")
endif()
