#include "api/internal/spec_builder.h"

#include "analysis/node_workload.h"
#include "api/internal/sources.h"
#include "measure/device_pool.h"

namespace tilescope::api {

Result<SpecBuilder> SpecBuilder::open(Services& services, WorkloadChoice choice,
                                      const Target& target, const Monitor& monitor,
                                      const std::filesystem::path& sessionFile) {
  if (isManifest(choice.op)) choice.op = TS_TRY(services.addKernel(choice.op)).name;
  SpecBuilder builder(services, std::move(choice), target, sessionFile);
  const WorkloadChoice& chosen = builder.choice_;
  if (chosen.graph.path.empty() && chosen.node.empty()) return builder;

  const OpenOptions options{.soc = target.soc, .sessionFile = sessionFile};
  builder.session_ = TS_TRY(openSource(services, chosen.graph, monitor, options));
  const Analysis analysis = TS_TRY(builder.session_.requireAnalysis());
  if (!chosen.node.empty()) builder.node_ = TS_TRY(analysis.graph().findNode(chosen.node));
  return builder;
}

Result<Workload> SpecBuilder::workload(const Analysis* analysis) const {
  const OperatorSet& operators = services_->operators();
  if (choice_.known) return *choice_.known;
  if (!hasNode()) return typedWorkload(operators, choice_.op, choice_.arguments);
  const auto found = workloadOf(analysis != nullptr ? *analysis : *session_.analysis, node_,
                                operators, choice_.operand);
  if (!found) return failIn(choice_.node, found.error());
  return withValues(operators, *found, choice_.arguments);
}

Result<FreeWorkload> SpecBuilder::freeWorkload() const {
  const OperatorSet& operators = services_->operators();
  if (hasNode()) return freeWorkloadOf(*session_.analysis, node_, operators, choice_.operand);
  return typedFreeWorkload(TS_TRY(operators.find(choice_.op)), choice_.arguments);
}

DeviceAddress SpecBuilder::device() const {
  return target_.devices.empty() ? DeviceAddress::cpu() : target_.devices.front();
}

std::optional<std::string> SpecBuilder::operatorsSoc() const {
  const std::string name = hasNode() ? workload().value_or(Workload()).op : choice_.op;
  const auto op = services_->operators().find(name);
  if (!op || op->tiler->usualSoc().empty()) return std::nullopt;
  return std::string(op->tiler->usualSoc());
}

Result<Soc> SpecBuilder::resolveSoc(std::string_view usualSoc) {
  DevicePool& devices = services_->devices();
  std::string name = target_.soc;
  if (name.empty()) {
    if (device().kind() == "ascend_emu") usualSoc = kEmulatedSoc;
    name = session_.file.empty() ? usualSoc : session_.soc;
    // A session that has the default chip has not chosen it.
    if (name == kDefaultSoc || (session_.file.empty() && name != kSocForTiming))
      name = operatorsSoc().value_or(name);
    name = TS_TRY(devices.socNameFor(device(), name));
  }
  Soc soc = TS_TRY(devices.resolveSoc(device(), name));
  // A session file keeps its chip unless the user names another.
  std::error_code absent;
  if (!target_.soc.empty() || !std::filesystem::exists(sessionFile_, absent))
    session_.soc = soc.address();
  return soc;
}

RunSpec SpecBuilder::spec(const Soc& soc, Workload work) const {
  return {.node = hasNode() ? session_.analysis->graph().pathOf(node_) : "",
          .workload = std::move(work),
          .soc = soc.address(),
          .config = target_.knobs,
          .device = device(),
          .coldCache = !target_.warmCache};
}

Status checkIsOneWorkload(const Services& services, const WorkloadChoice& choice) {
  const std::filesystem::path& path = choice.graph.path;
  if (path.empty() || !choice.node.empty()) return {};
  if (std::error_code absent; !std::filesystem::exists(path, absent))
    TS_TRY(services.operators().find(path.string()));
  return fail(Errc::UnknownOp, "{} is no operator; for a node of a graph, add {} NAME",
              path.string(), RequestField{"node"});
}

}  // namespace tilescope::api
