# The generated C++ of every schema, included as "sortie/v1/NAME.pb.h".
file(GLOB schemas CONFIGURE_DEPENDS sortie/v1/*.proto)
add_library(sortie_proto STATIC ${schemas})
protobuf_generate(TARGET sortie_proto)
target_include_directories(sortie_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>")
target_link_libraries(sortie_proto PUBLIC protobuf::libprotobuf)
target_compile_options(sortie_proto PRIVATE -w ${SORTIE_OPTIMIZE_REST})
sortie_publish(sortie_proto "${CMAKE_CURRENT_BINARY_DIR}/sortie")
