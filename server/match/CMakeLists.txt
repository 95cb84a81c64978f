sortie_library(match PUBLIC sortie_mission sortie_view sortie_wire PRIVATE OpenSSL::Crypto)

# What a match saves is its own affair, so the schema is not in proto/, which is the public contract.
protobuf_generate(PROTOS saved.proto IMPORT_DIRS "${PROJECT_SOURCE_DIR}/proto" OUT_VAR generated)
target_sources(sortie_match PRIVATE ${generated})
target_include_directories(sortie_match SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
