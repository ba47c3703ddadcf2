# The headers that a kernel is compiled against.
add_library(ascend_emu_headers INTERFACE)
target_include_directories(ascend_emu_headers SYSTEM INTERFACE include)
tilescope_ship(include ascend_emu/include)
include(forwarding_headers.cmake)

file(GLOB calls CONFIGURE_DEPENDS calls/*.cpp)
tilescope_part(emulator
  SOURCES buffers.cpp core.cpp elements.cpp emulator.cpp events.cpp finding.cpp global_memory.cpp
          global_port.cpp grid.cpp hazards.cpp instructions.cpp local_memory.cpp missing_names.cpp printer.cpp
          recorder.cpp repeats.cpp spaces.cpp turns.cpp ${calls}
  PUBLIC tilescope_plugin_common tilescope_timeline)
target_include_directories(tilescope_emulator PUBLIC include)

tilescope_plugin(ascend_emu SOURCES backend.cpp PRIVATE tilescope_emulator)
