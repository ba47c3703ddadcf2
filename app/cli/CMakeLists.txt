find_package(CLI11 REQUIRED)

tilescope_part(cli
  SOURCES cli.cpp command_table.cpp graph_results.cpp help.cpp kernel_results.cpp parser.cpp
          record_results.cpp terminal.cpp
  PUBLIC tilescope_flags
  PRIVATE CLI11::CLI11)

add_executable(tilescope main.cpp)
target_link_libraries(tilescope PRIVATE tilescope_cli tilescope_kernels tilescope_warnings)
add_dependencies(tilescope tilescope-worker)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/tilescope.1)
set(completion ${CMAKE_CURRENT_BINARY_DIR}/completion/tilescope)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/completion)
add_custom_command(OUTPUT ${manual} ${completion}
  COMMAND tilescope man >${manual} COMMAND tilescope completion bash >${completion} DEPENDS tilescope)
add_custom_target(manual-page ALL DEPENDS ${manual} ${completion})

install(TARGETS tilescope DESTINATION bin COMPONENT app)
install(FILES ${manual} DESTINATION share/man/man1 COMPONENT app)
install(FILES ${completion} DESTINATION share/bash-completion/completions COMPONENT app)
tilescope_optimise_lightly(tilescope_cli)
