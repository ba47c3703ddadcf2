tilescope_part(rewrite
  SOURCES model_loader.cpp model_writer.cpp onnx_fields.cpp weights.cpp
  PUBLIC tilescope_analysis tilescope_schemas)
tilescope_optimise_lightly(tilescope_rewrite)
