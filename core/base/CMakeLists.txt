tilescope_part(base
  SOURCES data_type.cpp expr.cpp expr_bounds.cpp expr_division.cpp expr_parser.cpp expr_text.cpp
          files.cpp half.cpp hash.cpp json.cpp library_call.cpp message.cpp platform_file.cpp
          soc.cpp subprocess.cpp text.cpp
  PUBLIC nlohmann_json::nlohmann_json tl::expected Threads::Threads fmt::fmt)
tilescope_embed(tilescope_base socs.json)
configure_file(version.h.in generated/base/version.h)
target_include_directories(tilescope_base PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
