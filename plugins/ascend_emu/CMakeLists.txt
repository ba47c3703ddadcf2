# The headers that a kernel is compiled against.
add_library(ascend_emu_headers INTERFACE)
target_include_directories(ascend_emu_headers SYSTEM INTERFACE include)
tilescope_ship(include ascend_emu/include)

tilescope_part(emulator
  SOURCES core.cpp emulator.cpp global_memory.cpp hazards.cpp simt.cpp unified_buffer.cpp
          vector_unit.cpp
  PUBLIC tilescope_plugin_common)
target_include_directories(tilescope_emulator PUBLIC include)

tilescope_plugin(ascend_emu SOURCES backend.cpp PRIVATE tilescope_emulator)
