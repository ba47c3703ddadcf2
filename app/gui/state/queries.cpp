#include "gui/state/queries.h"

#include "api/views.h"
#include "flags/command_line.h"
#include "gui/state/jobs.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/workload_controller.h"

namespace tilescope {

void Queries::listShapes(const Show<Table>& show) {
  if (controller_.analysis() == nullptr) return;
  const api::InspectRequest request{.source = controller_.source(), .listsShapes = true};
  controller_.setCommand(Tab::Shapes, commandLineOf(request, jobs_.services()));
  // The table is made in the job too, since it may have millions of rows.
  const auto work = [request](api::Services& services,
                              const api::Monitor& monitor) -> Result<Table> {
    const Analysis analysis = TS_TRY(api::inspect(services, request, monitor)).analysis;
    return shapeTable(analysis.graph(), analysis.shapes());
  };
  jobs_.start(Job::Shapes, work, show);
}

void Queries::sweep(const HostCostModel& costs, const Show<api::SweepResult>& show) {
  if (controller_.analysis() == nullptr) return;
  const api::SweepRequest request{.source = controller_.source(),
                                  .soc = controller_.tiling().chosenAscendSoc(),
                                  .costs = costs};
  controller_.setCommand(Tab::Sweep, commandLineOf(request, jobs_.services()));
  jobs_.ask(Job::Sweep, api::sweep, request, show);
}

void Queries::applySweptOptions(const OptionSettings& options) {
  controller_.edit([&](Settings& settings) {
    for (const char* name : {kThresholdOption, kTopoSortOption})
      settings.options[name] = options.at(name);
    return Status();
  });
}

bool Queries::hasStages() const {
  return controller_.analysis() != nullptr && !controller_.analysis()->graph().stage.empty();
}

void Queries::listStages(bool followsSelectedNode, const Show<api::StagesResult>& show) {
  if (!hasStages()) return;
  api::StagesRequest request{.folder = controller_.source().path.parent_path()};
  // By its name alone, since GE moves a node into other subgraphs from one stage to the next.
  if (followsSelectedNode)
    request.node = controller_.analysis()->graph().nodes[controller_.selectedNode()].name;
  controller_.setCommand(Tab::Stages, commandLineOf(request, jobs_.services()));
  jobs_.ask(Job::Stages, api::stages, request, show);
}

GearForm Queries::savedGearForm() const {
  const SessionViews& views = controller_.session().views;
  GearForm form{views.gears.value_or(GearOptions()), views.gearsAreForModel};
  for (const std::string& entry : std::exchange(form.options.columns, {})) {
    if (const size_t equals = entry.find('='); equals != std::string::npos)
      form.columns[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  return form;
}

void Queries::planGears(const GearForm& form, const Show<GearAnswer>& show) {
  if (form.options.requests.empty()) return;
  api::GearsRequest request{.options = form.options, .skipsMeasuring = true};
  request.options.requests = std::filesystem::absolute(form.options.requests);
  if (const Analysis* model = controller_.analysis(); model != nullptr && form.isForModel) {
    request.model = controller_.source();
    request.soc = controller_.tiling().chosenAscendSoc();
    for (const InputDim& dim : model->shapes().inputs.namedDims()) {
      if (dim.range.isFixed() || !form.columns.contains(dim.name)) continue;
      request.options.columns.push_back(dim.name + "=" + form.columns.at(dim.name));
    }
  }
  controller_.changeViews([&](SessionViews& views) {
    views.gears = request.options;
    views.gearsAreForModel = form.isForModel;
  });
  controller_.protectInput(request.options.requests);
  controller_.setCommand(Tab::Gears, commandLineOf(request, jobs_.services()));

  const auto match = [request](api::Services& services, const api::Monitor&) {
    return api::matchGearColumns(services, request);
  };
  jobs_.start(Job::Gears, match, [this, request, show](const ColumnMatch& columns) {
    // Shown at once, so that the user can choose other columns if the plan fails.
    show({columns});
    if (columns.unmatched() != nullptr) return;
    jobs_.ask(Job::Gears, api::gears, request, [columns, show](api::GearsResult result) {
      show({columns, std::move(result)});
    });
  });
}

void Queries::fitCostModel(const Show<Message>& show) {
  const api::EstimateRequest request{.profile = controller_.workloads().profileSource()};
  if (request.profile.paths.empty()) return;
  const auto work = [request](api::Services& services, const api::Monitor& monitor) {
    const auto result = api::estimate(services, request, monitor);
    return result ? costModelText(result->model)
                  : Message("No cost model: {}", result.error().message);
  };
  jobs_.startAndDeliver(Job::Estimate, work, show);
}

}  // namespace tilescope
