# An operator is a folder named here. Its cpu.cpp, ascend*.cpp and cuda.cu are kernels; the other
# sources are its tiler and its reference.
set(operators bincount broadcast matmul mean split)

tilescope_part(kernels
  SOURCES operators.cpp common/launch.cpp common/tile_drawing.cpp
  PUBLIC tilescope_op)
file(GLOB headers CONFIGURE_DEPENDS */*.h)

# The shared object <name>.so.
function(host_program name source)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES PREFIX "")
  tilescope_expose_folder(${name} PRIVATE)
  target_link_libraries(${name} PRIVATE tilescope_warnings ${ARGN})
  # A fused multiply-add would round differently from the reference.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  add_dependencies(tilescope_devices ${name})
  install(TARGETS ${name} DESTINATION lib/tilescope COMPONENT worker)
endfunction()

# A compiler that runs on the user's machine takes one string, so our headers are pasted in.
function(source_program file source)
  set(output ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${file})
  set(script ${PROJECT_SOURCE_DIR}/resources/cmake/paste_includes.cmake)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSOURCE=${name} -DOUTPUT=${output} -P ${script}
    DEPENDS ${source} ${headers} ${script} VERBATIM)
  add_custom_target(source_${file} DEPENDS ${output})
  add_dependencies(tilescope_devices source_${file})
  install(FILES ${output} DESTINATION lib/tilescope COMPONENT worker)
endfunction()

foreach(op IN LISTS operators)
  string(APPEND entries "TS_OPERATOR(${op})\n")
  file(GLOB sources CONFIGURE_DEPENDS ${op}/*.cpp ${op}/cuda.cu)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    if(stem STREQUAL cpu)
      host_program(cpu_${op} ${source} tilescope_base hwy::hwy)
    elseif(stem STREQUAL cuda)
      source_program(cuda_${op}.cu ${source})
    elseif(stem MATCHES "^ascend(.*)")
      set(program ${op}${CMAKE_MATCH_1})
      source_program(ascend_${program}.asc ${source})
      host_program(ascend_emu_${program} ${source} ascend_emu_headers)
      set_target_properties(ascend_emu_${program} PROPERTIES CXX_STANDARD 17)
      # Findings and advice name a file by its place in the project.
      target_compile_options(ascend_emu_${program} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
        -fmacro-prefix-map=${PROJECT_BINARY_DIR}/include/ascend_emu_${program}/=)
      # Only the SIMT program asks, and the emulator refuses SIMT on another chip.
      target_compile_definitions(ascend_emu_${program} PRIVATE __NPU_ARCH__=3510)
      # Whether aclrtc orders calls by itself is unknown, so ours must do without.
      target_compile_definitions(ascend_emu_${program} PRIVATE TS_AUTO_SYNC=0)
    else()
      target_sources(tilescope_kernels PRIVATE ${source})
    endif()
  endforeach()
endforeach()

file(CONFIGURE OUTPUT generated/operators.inc CONTENT "${entries}")
target_include_directories(tilescope_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
