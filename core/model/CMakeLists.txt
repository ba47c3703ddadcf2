tilescope_part(model
  SOURCES hand_over.cpp onnx_runtime.cpp padding_probe.cpp sample_inputs.cpp tensors.cpp
          test_copies.cpp timing_outcome.cpp verification.cpp verifier.cpp timing/atc_error.cpp
          timing/bench.cpp timing/cases.cpp timing/compiled_cut.cpp timing/connection.cpp
          timing/cpu_bench.cpp timing/host_costs.cpp timing/model_self_test.cpp
          timing/model_timer.cpp timing/npu_bench.cpp timing/output_check.cpp timing/variants.cpp
  PUBLIC tilescope_measure tilescope_rewrite)
tilescope_embed(tilescope_model onnx_runtime.py)
tilescope_embed(tilescope_model run_pieces.py)
tilescope_optimise_lightly(tilescope_model)
