tilescope_part(worker
  SOURCES device.cpp execution.cpp service.cpp
  PUBLIC tilescope_run
  PRIVATE ${CMAKE_DL_LIBS})

add_executable(tilescope-worker main.cpp)
target_link_libraries(tilescope-worker PRIVATE tilescope_worker tilescope_kernels tilescope_warnings)
add_dependencies(tilescope-worker plugin_cpu tilescope_cpu_kernels)
