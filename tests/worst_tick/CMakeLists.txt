sortie_program(sortie-worst-tick LINK sortie_mission_format sortie_pilot)
set_target_properties(sortie-worst-tick PROPERTIES EXCLUDE_FROM_ALL ON)
