# It needs only what the worker does.
add_executable(plain-tuner plain_tuner.cpp)
target_link_libraries(plain-tuner PRIVATE tilescope_run tilescope_kernels tilescope_warnings)
add_dependencies(plain-tuner tilescope-worker)
