tilescope_part(rewrite
  SOURCES dead_nodes.cpp model_editor.cpp model_loader.cpp model_writer.cpp node_builder.cpp
          normal_form.cpp onnx_fields.cpp weights.cpp
  PUBLIC tilescope_analysis tilescope_schemas)
tilescope_optimise_lightly(tilescope_rewrite)
