tilescope_part(nvrtc SOURCES nvrtc.cpp PUBLIC tilescope_plugin_common)

tilescope_plugin(cuda SOURCES driver.cpp gpu.cpp PRIVATE tilescope_nvrtc)
