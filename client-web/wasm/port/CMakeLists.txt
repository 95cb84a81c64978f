# The engine's dependencies, under the names that it links them by. Debian builds none of them for WebAssembly:
# those that are only headers are used as they are, and this folder stands in for what the engine uses of the rest.

# Links to these alone, since their neighbours are the headers of the host's C library.
set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
foreach(name fmt nlohmann protozero utf8proc.h xxhash.h zstd.h)
  find_path(folder_of_${name} ${name} HINTS /usr/include REQUIRED)
  file(CREATE_LINK "${folder_of_${name}}/${name}" "${borrowed}/${name}" SYMBOLIC)
endforeach()

find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB schemas CONFIGURE_DEPENDS "${root}/proto/sortie/v1/*.proto")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
list(TRANSFORM schemas REPLACE ".*/(.*)\\.proto" "${generated}/sortie/v1/\\1.pb.h" OUTPUT_VARIABLE headers)
add_custom_command(OUTPUT "${generated}/descriptors.cpp" ${headers}
  COMMAND "${SORTIE_PYTHON}" -B "${PROJECT_SOURCE_DIR}/generate/classes.py" "${generated}"
  DEPENDS ${schemas} ../generate/classes.py ../generate/schema.py)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sortie_proto STATIC ${sources} "${generated}/descriptors.cpp")
sortie_compile_as_unit(sortie_proto -Os)
# Clang 19 crashes if it can inline a throw.
set_source_files_properties(exceptions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(sortie_proto PRIVATE .. PUBLIC include)
target_include_directories(sortie_proto SYSTEM PUBLIC "${borrowed}" "${generated}")
# The separator keeps the C++ library's locales out of the module.
target_compile_definitions(sortie_proto PUBLIC
  FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','" JSON_NO_IO XXH_INLINE_ALL)

foreach(dependency IN LISTS SORTIE_ENGINE_DEPENDENCIES)
  add_library(${dependency} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${dependency} INTERFACE sortie_proto)
endforeach()
