set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/ge.pb.cc ${generated}/ge.pb.h
  COMMAND protobuf::protoc --cpp_out=${generated} -I${CMAKE_CURRENT_SOURCE_DIR} ge.proto
  DEPENDS ge.proto)
add_library(tilescope_schemas STATIC ${generated}/ge.pb.cc)
target_include_directories(tilescope_schemas SYSTEM PUBLIC ${generated})
target_link_libraries(tilescope_schemas PUBLIC
  $<IF:$<TARGET_EXISTS:ONNX::onnx_proto>,ONNX::onnx_proto,onnx_proto> protobuf::libprotobuf)

find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

tilescope_part(import
  SOURCES binary_proto.cpp csv.cpp csv_dialect.cpp dump_folder.cpp dump_name.cpp elements.cpp
          file_stream.cpp ge_assembler.cpp ge_onnx_reader.cpp ge_proto_reader.cpp import.cpp
          om_reader.cpp onnx_functions.cpp onnx_reader.cpp onnx_values.cpp request_columns.cpp
          request_table.cpp text_proto.cpp torchair.cpp unique_names.cpp
  PUBLIC tilescope_graph
  PRIVATE tilescope_schemas ZLIB::ZLIB ${LIBCSV_LIBRARY})
target_include_directories(tilescope_import SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
