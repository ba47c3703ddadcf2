tilescope_plugin(ascend SOURCES cann.cpp compiler.cpp npu.cpp vendor_call.cpp)
