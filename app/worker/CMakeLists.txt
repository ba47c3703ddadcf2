tilescope_part(worker
  SOURCES compile_job.cpp compiles.cpp device.cpp device_lock.cpp device_tensor.cpp execution.cpp
          loaded_launch.cpp loaded_model.cpp model_execution.cpp operands.cpp plugins.cpp
          script_reference.cpp service.cpp toolkit.cpp user_reference.cpp
  PUBLIC tilescope_run
  PRIVATE tilescope_plugin_common)
tilescope_embed(tilescope_worker reference_runner.py)

add_executable(tilescope-worker main.cpp)
target_link_libraries(tilescope-worker PRIVATE tilescope_worker tilescope_kernels tilescope_warnings)
add_dependencies(tilescope-worker tilescope_devices)
install(TARGETS tilescope-worker DESTINATION bin COMPONENT worker)
