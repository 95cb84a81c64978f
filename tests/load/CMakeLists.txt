# What scripts/load.py compares sortied with.
sortie_program(sortie-bare-server LINK sortie_wire Boost::headers Threads::Threads)
target_compile_options(sortie-bare-server PRIVATE ${SORTIE_OPTIMIZE_HOT})
set_target_properties(sortie-bare-server PROPERTIES EXCLUDE_FROM_ALL ON)
