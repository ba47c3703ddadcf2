set(CMAKE_AUTOMOC ON)

tilescope_part(gui
  SOURCES desktop.cpp input_rules.cpp language.cpp main_menus.cpp main_window.cpp qt_text.cpp
          view_export.cpp workspaces.cpp graph/cluster_outlines.cpp
          graph/graph_items.cpp graph/graph_pane.cpp graph/graph_view.cpp
          graph/minimap.cpp pages/causes_page.cpp pages/compare_page.cpp pages/gears_page.cpp
          pages/model_runs_page.cpp pages/problems_page.cpp pages/profile_page.cpp
          pages/shapes_page.cpp pages/stages_page.cpp pages/start_page.cpp
          pages/static_model_page.cpp pages/sweep_page.cpp pages/tiling_page.cpp
          pages/timeline_page.cpp pages/tuning_page.cpp panels/cut_strip_view.cpp
          panels/devices_dialog.cpp panels/docks.cpp
          panels/error_banner.cpp panels/find_field.cpp panels/inspector.cpp
          panels/outline_tree.cpp panels/overview_panel.cpp panels/settings_panel.cpp panels/target_bar.cpp
          panels/tiling_panel.cpp panels/verdict_card.cpp state/autosave.cpp
          state/comparison_controller.cpp state/controller.cpp state/exporter.cpp
          state/file_watcher.cpp state/fix_controller.cpp state/job_slot.cpp state/jobs.cpp
          state/navigator.cpp state/overview_controller.cpp state/queries.cpp
          state/run_controller.cpp state/tiling_controller.cpp state/timing_controller.cpp
          state/workload_controller.cpp widgets/button_column.cpp widgets/drawing_view.cpp
          widgets/source_view.cpp widgets/table_view.cpp widgets/theme.cpp widgets/timeline_view.cpp
          widgets/widgets.cpp
  PUBLIC tilescope_flags Qt6::Widgets Qt6::Svg)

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
