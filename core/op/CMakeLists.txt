tilescope_part(op
  SOURCES host_tensor.cpp knob.cpp operator.cpp plan.cpp workload.cpp
  PUBLIC tilescope_base)
