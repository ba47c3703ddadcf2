add_library(plugin_cpu MODULE backend.cpp block_pool.cpp)
set_target_properties(plugin_cpu PROPERTIES PREFIX "")
tilescope_expose_folder(plugin_cpu PRIVATE)
target_link_libraries(plugin_cpu PRIVATE tilescope_base tilescope_warnings hwy::hwy ${CMAKE_DL_LIBS})
