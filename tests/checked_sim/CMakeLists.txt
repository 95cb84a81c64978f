# The simulation once more, with its slow assertions and its fault points. A test program that links these
# objects has every symbol of sortie_sim already, so the linker takes nothing from the product's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/server/engine/sim/*.cpp")
add_library(checked_sim OBJECT ${sources})
target_compile_definitions(checked_sim PRIVATE SORTIE_SLOW_ASSERTIONS SORTIE_FAULT_POINTS)
target_include_directories(checked_sim PUBLIC .)
target_link_libraries(checked_sim PUBLIC sortie_sim PRIVATE xxhash::headers)
sortie_compile_as_unit(checked_sim -O1)
set_target_properties(checked_sim PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # The linter reads it as sortie_sim.
