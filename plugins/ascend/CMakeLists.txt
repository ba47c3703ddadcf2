tilescope_plugin(ascend SOURCES cann.cpp compiler.cpp model.cpp model_api.cpp npu.cpp profiler.cpp
   vendor_call.cpp)
