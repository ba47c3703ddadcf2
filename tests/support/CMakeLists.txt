tilescope_part(support
  SOURCES devices.cpp estimate_scores.cpp files.cpp graphs.cpp neutral_form.cpp
          probe_kernels.cpp random_workloads.cpp sweeps.cpp
  PUBLIC tilescope_cli tilescope_emulator tilescope_export tilescope_kernels tilescope_schemas ZLIB::ZLIB
         $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)
target_compile_definitions(tilescope_support PRIVATE TILESCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
