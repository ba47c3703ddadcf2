# An operator is a folder with formulas.cpp, tiler.cpp, reference.cpp and cpu.cpp, named here.
set(operators bincount broadcast mean split)

tilescope_part(kernels SOURCES operators.cpp common/launch.cpp PUBLIC tilescope_op)
add_custom_target(tilescope_cpu_kernels)

foreach(op IN LISTS operators)
  target_sources(tilescope_kernels PRIVATE ${op}/formulas.cpp ${op}/tiler.cpp ${op}/reference.cpp)
  string(APPEND entries "TS_OPERATOR(${op})\n")

  add_library(cpu_${op} MODULE ${op}/cpu.cpp)
  set_target_properties(cpu_${op} PROPERTIES PREFIX "")
  tilescope_expose_folder(cpu_${op} PRIVATE)
  target_link_libraries(cpu_${op} PRIVATE tilescope_base tilescope_warnings hwy::hwy)
  # A fused multiply-add would round differently from the reference.
  target_compile_options(cpu_${op} PRIVATE -ffp-contract=off)
  add_dependencies(tilescope_cpu_kernels cpu_${op})
endforeach()

file(CONFIGURE OUTPUT generated/operators.inc CONTENT "${entries}")
target_include_directories(tilescope_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
