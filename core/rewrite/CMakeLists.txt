tilescope_part(rewrite
  SOURCES dead_nodes.cpp declarations.cpp fix_plan.cpp input_value.cpp min_cut.cpp model_editor.cpp
          model_loader.cpp model_writer.cpp node_builder.cpp normal_form.cpp onnx_fields.cpp
          pieces.cpp seams.cpp static_model.cpp weights.cpp rewrites/bind_dimensions.cpp
          rewrites/bind_values.cpp rewrites/cap.cpp rewrites/dead_branches.cpp
          rewrites/fold_constants.cpp rewrites/mask_region.cpp rewrites/mask_to_where.cpp
          rewrites/no_ops.cpp rewrites/repeats.cpp rewrites/views.cpp
  PUBLIC tilescope_analysis tilescope_schemas)
