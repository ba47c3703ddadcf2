find_package(CLI11 REQUIRED)

tilescope_part(cli
  SOURCES cli.cpp context.cpp cut_commands.cpp device_commands.cpp graph_commands.cpp orders.cpp
          profile_commands.cpp run_commands.cpp session_commands.cpp store_commands.cpp
          tune_command.cpp
  PUBLIC tilescope_session
  PRIVATE CLI11::CLI11)

add_executable(tilescope main.cpp)
target_link_libraries(tilescope PRIVATE tilescope_cli tilescope_kernels tilescope_warnings)
add_dependencies(tilescope tilescope-worker)
