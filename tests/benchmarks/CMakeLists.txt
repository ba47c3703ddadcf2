foreach(benchmark cut explain history load search)
  add_executable(${benchmark}-benchmark ${benchmark}_benchmark.cpp)
  target_link_libraries(${benchmark}-benchmark PRIVATE tilescope_support tilescope_warnings)
endforeach()
add_dependencies(load-benchmark tilescope)
add_dependencies(search-benchmark tilescope-worker)

add_executable(bandwidth-probe bandwidth_probe.cpp ${PROJECT_SOURCE_DIR}/plugins/cpu/block_pool.cpp)
tilescope_expose_folder(bandwidth-probe PRIVATE)
target_include_directories(bandwidth-probe PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(bandwidth-probe PRIVATE tilescope_base tilescope_warnings hwy::hwy)

if(TILESCOPE_GUI)
  add_executable(window-benchmark window_benchmark.cpp)
  target_link_libraries(window-benchmark PRIVATE
    tilescope_support tilescope_gui tilescope_warnings Qt6::Test)
  add_dependencies(window-benchmark tilescope)
endif()
