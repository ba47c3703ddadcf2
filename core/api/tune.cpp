#include "api/tune.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/report_writing.h"
#include "api/internal/sources.h"
#include "api/internal/spec_builder.h"
#include "export/export.h"
#include "measure/model_tuner.h"
#include "measure/range_tuner.h"
#include "profile/profile_summary.h"
#include "report/workload_tables.h"

namespace tilescope::api {
namespace {

Status checkTuneRequest(const Services& services, const TuneRequest& request) {
  const WorkloadChoice& choice = request.workload;
  const bool hasGraph = !choice.graph.path.empty();
  if (choice.op.empty() && !hasGraph && request.profile.paths.empty()) {
    return fail(Errc::Usage, "name an operator, a graph, or {} FILE", RequestField{"profile"});
  }
  const bool hasRange = !request.range.dimension.empty();
  TS_TRY(FileUse(services)
             .reads(choice)
             .reads(request.target.soc)
             .reads(request.profile)
             .recordsIn(request.sessionFile)
             .writes(request.output, hasRange ? kCodeFormats : kReportFormats)
             .check());
  if (hasRange) return checkIsOneWorkload(services, choice);
  return request.output.empty() ? Status() : checkReportTools(request.output, hasGraph);
}

/// One request, in any of its three forms.
class TuneJob {
 public:
  TuneJob(Services& services, const TuneRequest& request, const Monitor& monitor,
          SpecBuilder builder)
      : services_(services), request_(request), monitor_(monitor), builder_(std::move(builder)) {}

  Result<TuneResult> run() && {
    if (!request_.range.dimension.empty()) {
      TS_TRY(tuneOverRange());
    } else {
      const bool isOne = !builder_.choice().op.empty() || builder_.hasNode();
      TS_TRY(isOne ? tuneOne() : tuneMany());
      if (!request_.output.empty())
        TS_TRY(writeSessionReport(services_, builder_.session(), request_.output, monitor_));
    }
    judge();
    result_.database = services_.database();
    return std::move(result_);
  }

 private:
  Result<TuneSpec> makeSpec(Workload work = {}) {
    const Soc soc = TS_TRY(builder_.resolveSoc(kSocForTiming));
    TuneSpec spec{.run = builder_.spec(soc, std::move(work)), .search = request_.search};
    const std::vector<DeviceAddress>& devices = request_.target.devices;
    if (!devices.empty()) spec.moreDevices.assign(devices.begin() + 1, devices.end());
    return spec;
  }

  TuningWatcher watcher() {
    return [this](const Tuning& soFar, const Trial& trial) {
      result_.trials.push_back(trial);
      const int64_t planned = std::min(soFar.plans, request_.search.trialBudget());
      const double share = static_cast<double>(soFar.screened.size()) / planned;
      monitor_.progress(
          share, {"{} of {} Plans of {}", soFar.screened.size(), planned, soFar.workload.text()});
      monitor_.searched(soFar);
    };
  }

  /// Records a tuning at once, so that a long request that is stopped keeps what it finished.
  Status keep(const SessionTuning& done) {
    result_.tunings.push_back(done.tuning);
    builder_.session().tunings.push_back(done);
    monitor_.tuned(done);
    return record(services_, builder_.session(), request_.sessionFile);
  }

  Status tuneOne() {
    TuneSpec spec = TS_TRY(makeSpec(TS_TRY(builder_.workload())));
    spec.needsTries = true;
    return keep(TS_TRY(tuneWorkload(services_.runner(), spec, watcher(), monitor_.stop)));
  }

  /// The workloads of the graph, or without one those of the profile.
  Result<GraphWorkloads> listWorkloads(const std::optional<ProfileReport>& profile) const {
    GraphWorkloads found;
    if (!result_.analysis) {
      for (const auto& job : profile->workloads)
        found.entries.push_back({.workload = job.workload, .profiledUs = job.timeUs});
      return found;
    }
    const std::vector<Analysis> analyses =
        TS_TRY(analyseUnder(*result_.analysis, request_.moreBindings));
    found = findWorkloads(analyses, services_.operators(),
                          profile ? profile->timesUs : std::vector<double>());
    for (const auto& obstacle : found.obstacles) {
      monitor_.warn({"{} nodes are not tuned: {}", obstacle.nodes.size(), obstacle.error.message});
    }
    return found;
  }

  Status tuneMany() {
    const WorkloadArguments& arguments = builder_.choice().arguments;
    if (!arguments.inputs.empty())
      return fail(Errc::Usage, "{} needs {}", RequestField{"input"}, RequestField{"node"});
    for (const auto& manifest : services_.untrusted(builder_.session().kernels)) {
      monitor_.warn({"the kernel {} runs code, and is left out; add {}", manifest.string(),
                     RequestField{"trust"}});
    }
    const std::optional<Analysis>& analysis = result_.analysis = builder_.session().analysis;
    std::optional<ProfileReport> profile;
    if (!request_.profile.paths.empty()) {
      profile = summariseProfile(TS_TRY(openProfile(request_.profile)),
                                 analysis ? &*analysis : nullptr, services_.operators());
      std::ranges::for_each(profile->warnings, monitor_.warn);
    }
    result_.workloads = TS_TRY(listWorkloads(profile));

    ModelTuneSpec spec{.top = request_.top, .shard = request_.shard};
    spec.each = TS_TRY(makeSpec());
    std::vector<GraphWorkloads::Entry> entries = result_.workloads->entries;
    for (auto& entry : entries)
      entry.workload = TS_TRY(withValues(services_.operators(), entry.workload, arguments));
    const auto done = [this](const SessionTuning& tuning) { return keep(tuning); };
    const ModelTuning tuned =
        TS_TRY(tuneModel(services_.runner(), analysis ? &analysis->graph() : nullptr, entries, spec,
                         watcher(), done, monitor_.stop));

    result_.skipped = tuned.skipped;
    for (const auto& [work, error] : tuned.skipped)
      result_.warnings.emplace_back("{} is not tuned: {}", work.text(), error.message);
    if (profile && profile->totalUs > 0)
      result_.profiledShare = tuned.profiledUs / profile->totalUs;
    return {};
  }

  /// The workload when the range's dimension has this size.
  Result<Workload> workloadAt(int64_t size) {
    const std::string& dimension = request_.range.dimension;
    if (!builder_.hasNode()) {
      return boundWorkload(services_.operators(), TS_TRY(builder_.freeWorkload()), dimension, size,
                           builder_.choice().arguments);
    }
    const Analysis& analysis = *builder_.session().analysis;
    Settings settings = analysis.settings();
    settings.binding.dims[dimension] = DimRange::fixed(size);
    const Analysis bound = TS_TRY(analysis.with(settings));
    return builder_.workload(&bound);
  }

  Status tuneOverRange() {
    const TuneRange& asked = request_.range;
    RangeSpec range{.dimension = asked.dimension,
                    .range = asked.sizes,
                    .points = asked.points,
                    .within = asked.within,
                    .workloadAt = [this](int64_t size) { return workloadAt(size); }};
    const TuneSpec spec = TS_TRY(makeSpec());
    if (builder_.hasNode()) {
      range.workloadText =
          Message("{} of the node {}", TS_TRY(workloadAt(asked.sizes.min)).op, spec.run.node)
              .text();
    } else {
      range.workloadText = TS_TRY(builder_.freeWorkload()).text();
    }
    const RangeTuning tuned =
        TS_TRY(tuneRange(services_.runner(), spec, range, watcher(), monitor_.stop));
    for (const SessionTuning& tuning : tuned.tunings) TS_TRY(keep(tuning));
    result_.thresholds = tuned.thresholds;
    return request_.output.empty() ? Status() : exportThresholds(tuned.thresholds, request_.output);
  }

  void judge() {
    std::ranges::move(caveatsOf(result_.trials), std::back_inserter(result_.warnings));
    for (const Tuning& tuning : result_.tunings) {
      result_.passes &= tuning.comparisons().front().recommended().outcome.verdict == Verdict::Ok;
    }
    for (const Trial& trial : result_.trials) {
      const Outcome& outcome = trial.outcome;
      if (outcome.verdict == Verdict::Ok) continue;
      result_.passes &= outcome.verdict != Verdict::WrongResult;
      result_.warnings.emplace_back("{} with {}: {}: {}", trial.workload.text(),
                                    trial.config.text(), nameOf(outcome.verdict), outcome.detail);
    }
  }

  Services& services_;
  const TuneRequest& request_;
  const Monitor& monitor_;
  SpecBuilder builder_;
  TuneResult result_;
};

}  // namespace

Result<TuneResult> tune(Services& services, const TuneRequest& request, const Monitor& monitor) {
  TS_TRY(checkTuneRequest(services, request));
  SpecBuilder builder = TS_TRY(
      SpecBuilder::open(services, request.workload, request.target, monitor, request.sessionFile));
  return TuneJob(services, request, monitor, std::move(builder)).run();
}

std::string jsonOf(const TuneResult& result) {
  Json json =
      result.analysis ? workloadsJson(result.analysis->graph(), *result.workloads) : Json::object();
  for (const auto& [work, error] : result.skipped) {
    json["refused"].push_back(
        {{"workload", work}, {"code", nameOf(error.code)}, {"reason", error.message.text()}});
  }
  if (result.profiledShare) json["profiled_share"] = *result.profiledShare;
  if (result.thresholds) json["thresholds"] = *result.thresholds;
  json["tunings"] = result.tunings;
  json["trials"] = result.trials;
  json["database"] = result.database.string();
  return prettyJson(json);
}

}  // namespace tilescope::api
