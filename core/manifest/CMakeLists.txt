find_path(TILESCOPE_TOML_FOLDER toml++/toml.h REQUIRED)

tilescope_part(manifest
  SOURCES formula.cpp manifest_reader.cpp manifest_tiler.cpp new_kernel.cpp source_text.cpp
          tiler_command.cpp toml_value.cpp
  PUBLIC tilescope_op)
target_include_directories(tilescope_manifest SYSTEM PRIVATE ${TILESCOPE_TOML_FOLDER})
foreach(file rmsnorm.toml rmsnorm.h rmsnorm.cpp rmsnorm.asc rmsnorm.cu rmsnorm_reference.cpp)
  tilescope_embed(tilescope_manifest examples/rmsnorm/${file})
endforeach()
tilescope_optimise_lightly(tilescope_manifest)
