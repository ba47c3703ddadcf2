# The module plugin_<name>.so, made from the current folder.
function(tilescope_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;PRIVATE")
  add_library(plugin_${name} MODULE ${plugin_SOURCES})
  set_target_properties(plugin_${name} PROPERTIES PREFIX "")
  tilescope_compile_together(plugin_${name})
  tilescope_expose_folder(plugin_${name} PRIVATE)
  target_link_libraries(plugin_${name} PRIVATE
    tilescope_plugin_common tilescope_warnings ${plugin_PRIVATE})
  add_dependencies(tilescope_devices plugin_${name})
  install(TARGETS plugin_${name} DESTINATION lib/tilescope COMPONENT worker)
endfunction()

add_subdirectory(common)
add_subdirectory(cpu)
add_subdirectory(ascend)
add_subdirectory(ascend_emu)
add_subdirectory(cuda)

# We and a vendor's library each name the C structs that we share, which Clang's check of function
# types takes for a mismatch.
foreach(target plugin_ascend plugin_cuda tilescope_nvrtc)
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CONFIG:Sanitized>,$<CXX_COMPILER_ID:Clang>>:-fno-sanitize=function>)
endforeach()
