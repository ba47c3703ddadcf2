set(CMAKE_AUTOMOC ON)

tilescope_part(gui
  SOURCES compare_page.cpp controller.cpp devices_dialog.cpp docks.cpp drawing_view.cpp
          error_banner.cpp gears_page.cpp graph_items.cpp graph_pane.cpp graph_view.cpp
          inspector.cpp job_slot.cpp kernel_controller.cpp language.cpp main_menus.cpp
          main_window.cpp minimap.cpp navigator.cpp profile_page.cpp safekeeping.cpp
          settings_panel.cpp shapes_page.cpp stages_page.cpp start_page.cpp sweep_page.cpp
          table_view.cpp target_bar.cpp theme.cpp tiling_page.cpp tiling_panel.cpp tuning_page.cpp
          view_export.cpp widgets.cpp
  PUBLIC tilescope_export Qt6::Widgets Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(tilescope_gui icons PREFIX / BASE ${resources} FILES ${icons})
qt_add_translation(translations ${resources}/translations/tilescope_zh_CN.ts OPTIONS -silent)
qt_add_resources(tilescope_gui translations
  PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations})

# The start page finds the examples beside the programs, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tilescope)
file(CREATE_LINK ${resources}/examples ${PROJECT_BINARY_DIR}/share/tilescope/examples SYMBOLIC)

tilescope_optimise_lightly(tilescope_gui)
add_executable(tilescope-gui main.cpp)
target_link_libraries(tilescope-gui PRIVATE tilescope_gui tilescope_kernels tilescope_warnings)
add_dependencies(tilescope-gui tilescope-worker)
install(TARGETS tilescope-gui DESTINATION bin COMPONENT app)
install(FILES ${resources}/tilescope.desktop DESTINATION share/applications COMPONENT app)
install(FILES ${resources}/icons/tilescope.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT app)
