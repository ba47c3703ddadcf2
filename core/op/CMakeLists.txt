tilescope_part(op
  SOURCES free_tiling.cpp host_tensor.cpp knob.cpp npy.cpp operator.cpp plan.cpp plan_drawings.cpp
          remedy.cpp tensor_file.cpp typed_workload.cpp user_kernel.cpp workload.cpp
  PUBLIC tilescope_expr tilescope_timeline)
