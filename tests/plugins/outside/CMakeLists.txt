# A plug-in as a third party builds one: against an installed Tilescope.
cmake_minimum_required(VERSION 3.20)
project(Toy C)

find_package(Tilescope REQUIRED)
add_library(plugin_toy MODULE toy.c)
set_target_properties(plugin_toy PROPERTIES PREFIX "")
target_link_libraries(plugin_toy PRIVATE Tilescope::plugin ${CMAKE_DL_LIBS})
target_compile_options(plugin_toy PRIVATE -std=c99 -Wall -Wextra -Werror)
