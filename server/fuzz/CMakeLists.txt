sortie_library(fuzz HOT
  PUBLIC sortie_pilot sortie_mission sortie_recording_files
  PRIVATE sortie_text nlohmann_json::nlohmann_json Threads::Threads
  APART report/json.cpp
  FOLDERS core order explain check finding source campaign report)
target_link_libraries(sortie_fuzz PUBLIC orderfuzz::orderfuzz)
# A report is written once, so it is not worth the optimiser's time.
set_source_files_properties(report/json.cpp PROPERTIES COMPILE_OPTIONS ${SORTIE_OPTIMIZE_REST})
