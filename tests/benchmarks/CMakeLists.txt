foreach(benchmark cut emulator explain history load search timeline)
  add_executable(${benchmark}-benchmark ${benchmark}_benchmark.cpp)
  target_link_libraries(${benchmark}-benchmark PRIVATE tilescope_support tilescope_warnings)
endforeach()
target_link_libraries(emulator-benchmark PRIVATE tilescope_emulator)
add_dependencies(emulator-benchmark tilescope)
add_dependencies(timeline-benchmark tilescope)
add_dependencies(load-benchmark tilescope)
add_dependencies(search-benchmark tilescope-worker)

add_executable(bandwidth-probe bandwidth_probe.cpp ${PROJECT_SOURCE_DIR}/plugins/cpu/block_pool.cpp)
tilescope_expose_folder(bandwidth-probe PRIVATE)
target_include_directories(bandwidth-probe PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(bandwidth-probe PRIVATE tilescope_base tilescope_warnings hwy::hwy)

add_executable(peak-probe peak_probe.cpp ${PROJECT_SOURCE_DIR}/plugins/cpu/block_pool.cpp)
target_include_directories(peak-probe PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_compile_options(peak-probe PRIVATE -march=native)
target_link_libraries(peak-probe PRIVATE tilescope_base tilescope_warnings hwy::hwy)

add_executable(score-estimates score_estimates.cpp)
target_link_libraries(score-estimates PRIVATE tilescope_support tilescope_warnings)

if(TILESCOPE_GUI)
  add_executable(window-benchmark window_benchmark.cpp)
  target_link_libraries(window-benchmark PRIVATE
    tilescope_support tilescope_gui tilescope_warnings Qt6::Test)
  add_dependencies(window-benchmark tilescope)
endif()
