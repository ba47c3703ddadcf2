tilescope_part(plugin_common
  SOURCES code_cache.cpp compile_log.cpp host_compiler.cpp library.cpp version_file.cpp
  PUBLIC tilescope_soc ${CMAKE_DL_LIBS})
