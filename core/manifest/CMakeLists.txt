find_path(TILESCOPE_TOML_FOLDER toml++/toml.h REQUIRED)

tilescope_part(manifest
  SOURCES ascend_wrapper.cpp draft.cpp formula.cpp manifest_reader.cpp manifest_tiler.cpp
          new_kernel.cpp operator_project.cpp record_layout.cpp record_reader.cpp tensor_plan.cpp
          tensor_reader.cpp text_pattern.cpp tiler_command.cpp toml_value.cpp
  PUBLIC tilescope_op tilescope_source)
target_include_directories(tilescope_manifest SYSTEM PRIVATE ${TILESCOPE_TOML_FOLDER})
foreach(file rmsnorm.toml rmsnorm.h rmsnorm.cpp rmsnorm.asc rmsnorm.cu rmsnorm_reference.cpp)
  tilescope_embed(tilescope_manifest examples/rmsnorm/${file})
endforeach()
tilescope_embed(tilescope_manifest ascend_prelude.asc)
tilescope_embed(tilescope_manifest tilings.h plugins/ascend_emu/include/ts_emu)
tilescope_optimise_lightly(tilescope_manifest)
