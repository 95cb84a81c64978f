# The package sortie, in the build's folder python/: its own files, the generated messages and the engine.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(root "${PROJECT_BINARY_DIR}/python")
file(GLOB files CONFIGURE_DEPENDS sortie/*.py sortie/*.pyi sortie/py.typed)
file(GLOB schemas CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/proto/sortie/v1/*.proto")
add_custom_command(OUTPUT "${root}/sortie/v1/__init__.py"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${root}/sortie"
  COMMAND "${CMAKE_COMMAND}" -E copy ${files} "${root}/sortie"
  COMMAND protobuf::protoc -I "${PROJECT_SOURCE_DIR}/proto" "--python_out=${root}" "--pyi_out=${root}" ${schemas}
  COMMAND "${CMAKE_COMMAND}" -E touch "${root}/sortie/v1/__init__.py"
  DEPENDS ${files} ${schemas}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(sortie-python MODULE WITH_SOABI ${sources} "${root}/sortie/v1/__init__.py")
target_link_libraries(sortie-python PRIVATE pybind11::headers sortie_mission sortie_net sortie_recording_files)
set_target_properties(sortie-python PROPERTIES
  OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY "${root}/sortie" CXX_VISIBILITY_PRESET hidden)
# Only the entry point is exported, so the engine cannot clash with another copy of a library.
target_link_options(sortie-python PRIVATE LINKER:--exclude-libs,ALL)

# What runs for every world of a batch is worth the optimiser's time, and the bindings are not.
sortie_compile_as_unit(sortie-python "${SORTIE_OPTIMIZE_REST}")
set_source_files_properties(native/action.cpp native/batch.cpp native/observation.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${SORTIE_OPTIMIZE_HOT};-fno-math-errno;-fno-trapping-math")
