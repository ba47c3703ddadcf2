find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
set(CMAKE_AUTOMOC ON)

tilescope_part(gui
  SOURCES chart_view.cpp compare_page.cpp controller.cpp devices_dialog.cpp docks.cpp
          drawing_view.cpp gears_page.cpp graph_items.cpp graph_view.cpp inspector.cpp job_slot.cpp
          kernel_controller.cpp main_window.cpp profile_page.cpp settings_panel.cpp shapes_page.cpp
          stages_page.cpp sweep_page.cpp table_view.cpp target_bar.cpp tiling_page.cpp
          tiling_panel.cpp tuning_page.cpp widgets.cpp
  PUBLIC tilescope_session Qt6::Widgets)

add_executable(tilescope-gui main.cpp)
target_link_libraries(tilescope-gui PRIVATE tilescope_gui tilescope_kernels tilescope_warnings)
add_dependencies(tilescope-gui tilescope-worker)
