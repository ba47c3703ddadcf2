file(GLOB sources CONFIGURE_DEPENDS *.cpp internal/*.cpp)
add_library(tilescope_api STATIC ${sources})
tilescope_compile_together(tilescope_api)
tilescope_optimise_lightly(tilescope_api)
tilescope_expose_folder(tilescope_api PRIVATE)
target_link_libraries(tilescope_api PRIVATE tilescope_export tilescope_warnings)

# A front end sees the API's own headers and these: the values that requests and results hold, and
# the pure functions that show them. Any other include of the core fails to build. Work is added to
# the API as a function, and never by listing its header here.
set(values
  analysis/analysis.h analysis/atc_command.h analysis/cause_groups.h analysis/explanation.h
  analysis/gear_options.h analysis/gear_plan.h analysis/graph_workloads.h analysis/padding_risk.h
  analysis/partition_diff.h analysis/stage_history.h analysis/summary.h analysis/sweep.h
  analysis/refused_size.h analysis/work.h
  base/data_type.h base/errc.h base/hash.h base/json.h base/message.h base/result.h base/text.h
  draw/brief_shapes.h draw/canvas.h draw/frames.h draw/layout.h draw/outline.h draw/picture.h draw/styles.h
  expr/expr.h
  graph/attributes.h graph/binding.h graph/diff.h graph/graph.h graph/scalar.h graph/shapes.h
  import/dump_folder.h import/dump_name.h
  measure/self_test_outcome.h measure/shard.h measure/spec.h
  model/time_spec.h model/timing_outcome.h model/verification.h
  op/drawing.h op/free_tiling.h op/host_tensor.h op/knob.h op/node_view.h op/operator.h op/plan.h
  op/plan_drawings.h op/typed_workload.h op/user_kernel.h op/workload.h
  partition/assumptions.h partition/cause_sets.h partition/causes.h partition/options.h
  partition/partition.h partition/partition_model.h partition/reason.h
  profile/cost_model.h profile/profile.h profile/profile_report.h
  report/bar_charts.h report/fix_tables.h report/partition_tables.h report/run_tables.h
  report/cut_strip.h report/gear_drawing.h report/overview.h report/profile_drawing.h
  report/estimate_tables.h report/timeline_drawing.h report/verdict_text.h
  report/self_test_text.h report/stage_table.h report/table.h report/timing_tables.h
  report/tuning_drawings.h report/tuning_tables.h report/workload_tables.h
  rewrite/fix_options.h rewrite/fix_plan.h
  run/device_address.h run/device_status.h run/model_run.h run/sampling.h run/trial.h
  session/replay_outcome.h session/session.h
  soc/soc.h
  store/trial_filter.h
  timeline/estimate.h timeline/pipes.h timeline/timeline.h
  tune/search_space.h tune/statistics.h tune/thresholds.h tune/tuning.h)
file(GLOB own CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/core *.h)
set(root ${PROJECT_BINARY_DIR}/include/front_end)
file(REMOVE_RECURSE ${root})
foreach(header IN LISTS own values)
  cmake_path(GET header PARENT_PATH folder)
  file(MAKE_DIRECTORY ${root}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/${header} ${root}/${header} SYMBOLIC)
endforeach()
target_include_directories(tilescope_api INTERFACE ${root} ${PROJECT_BINARY_DIR}/core/base/generated)
target_link_libraries(tilescope_api INTERFACE fmt::fmt nlohmann_json::nlohmann_json tl::expected)
