# .ci/full builds the driver again for other compilers and machines. Here it runs natively, so that it cannot rot.
sortie_program(sortie-transcribe SOURCES transcribe.cpp LINK sortie_pilot sortie_recording_files)
sortie_program(sortie-driver SOURCES driver.cpp LINK sortie_pilot)

add_test(NAME portability
  COMMAND bash -o pipefail -c "\"$1\" \"$3\"/*/*.sortie | \"$2\"" --
          $<TARGET_FILE:sortie-transcribe> $<TARGET_FILE:sortie-driver> "${PROJECT_SOURCE_DIR}/tests/golden")
set_tests_properties(portability PROPERTIES LABELS portability TIMEOUT 600)
