#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli/orders.h"
#include "export/export.h"
#include "measure/model_tuner.h"
#include "measure/range_tuner.h"
#include "profile/profile_reader.h"
#include "profile/profile_summary.h"
#include "report/tuning_tables.h"
#include "report/workload_tables.h"

namespace tilescope {
namespace {

/// One `tune`, in any of its forms.
class TuneCommand {
 public:
  explicit TuneCommand(Context& context) : context_(context), args_(context.args) {}

  Result<Exit> run() {
    const bool isTyped = context_.workbench.operators().find(args_.target).has_value();
    if (args_.target.empty() && args_.profiles.empty()) {
      return fail(Errc::Usage, "name an operator, a graph, or --profile FILE");
    }
    TS_TRY(context_.checkOutputs(args_.range.empty() ? kReportFormats : kCodeFormats));
    if (!args_.output.empty() && args_.range.empty()) {
      TS_TRY(checkReportTools(args_.output, !isTyped && !args_.target.empty()));
    }
    if (!args_.range.empty()) {
      TS_TRY(tuneOverRange());
    } else if (isTyped || !args_.node.empty()) {
      TuneSpec spec = TS_TRY(searchFor(TS_TRY(orderOf(context_, session_, "host"))));
      spec.needsTries = true;
      TS_TRY(keep(TS_TRY(tune(context_.workbench, spec, watcher(), context_.stop))));
    } else {
      TS_TRY(tuneWhole());
    }
    return report();
  }

 private:
  Result<TuneSpec> searchFor(RunSpec run) const {
    TuneSpec spec{std::move(run), {}, args_.search};
    if (!args_.devices.empty())
      spec.moreDevices.assign(args_.devices.begin() + 1, args_.devices.end());
    spec.search.tries = TS_TRY(parseKnobValues(args_.tries));
    return spec;
  }

  TuningWatcher watcher() {
    return [this](const Tuning& soFar, const Trial& trial) {
      trials_.push_back(trial);
      const int64_t planned = std::min(soFar.plans, args_.search.trialBudget());
      context_.progress(
          static_cast<double>(soFar.screened.size()) / planned,
          {"{} of {} Plans of {}", soFar.screened.size(), planned, soFar.workload.text()});
    };
  }

  /// At once, so that a long run that is stopped has recorded what it finished.
  Status keep(const SessionTuning& tuning) {
    tunings_.push_back(tuning.tuning);
    session_.tunings.push_back(tuning);
    return context_.record(session_);
  }

  Status tuneWhole() {
    if (!args_.target.empty()) session_ = TS_TRY(context_.open(args_.target));
    const OperatorSet& operators = context_.workbench.operators();
    for (const auto& manifest : context_.workbench.untrusted(session_.kernels)) {
      context_.warn({"the kernel {} runs code, and is left out; add --trust", manifest.string()});
    }
    std::optional<ProfileReport> profile;
    if (!args_.profiles.empty()) {
      profile =
          summariseProfile(std::make_shared<const Profile>(TS_TRY(readProfile(args_.profiles))),
                           session_.analysis ? &*session_.analysis : nullptr, operators);
      context_.warnOf(profile->warnings);
    }
    GraphWorkloads found;
    const Graph* graph = nullptr;
    if (args_.target.empty()) {
      for (const auto& job : profile->workloads)
        found.entries.push_back({job.workload, {}, 0, job.timeUs});
    } else {
      const std::vector<Analysis> analyses =
          TS_TRY(analysesOf(context_, TS_TRY(session_.requireAnalysis())));
      found =
          findWorkloads(analyses, operators, profile ? profile->timesUs : std::vector<double>());
      graph = &session_.analysis->graph();
      document_ = workloadsJson(*graph, found);
      for (const auto& obstacle : found.obstacles) {
        context_.warn(
            {"{} nodes are not tuned: {}", obstacle.nodes.size(), obstacle.error.message});
      }
    }
    ModelTuneSpec spec{.top = args_.top};
    spec.each = TS_TRY(searchFor(TS_TRY(placeOf(context_, session_, "host"))));
    spec.shard = TS_TRY(Shard::parse(args_.shard));
    if (!args_.workload.inputs.empty()) return fail(Errc::Usage, "--input needs --node");
    for (auto& entry : found.entries)
      entry.workload = TS_TRY(withValues(operators, entry.workload, args_.workload));
    const ModelTuning result = TS_TRY(tuneModel(
        context_.workbench, graph, found.entries, spec, watcher(),
        [this](const SessionTuning& done) { return keep(done); }, context_.stop));
    for (const auto& [work, error] : result.skipped) {
      context_.warn({"{} is not tuned: {}", work.text(), error.message});
      document_["refused"].push_back(
          {{"workload", work}, {"code", nameOf(error.code)}, {"reason", error.message.text()}});
    }
    notes_.emplace_back("Tuned {} of {} distinct workloads", result.tunings.size(),
                        found.entries.size());
    if (profile && profile->totalUs > 0) {
      document_["profiled_share"] = result.profiledUs / profile->totalUs;
      notes_.emplace_back("They cover {} of the imported profile's time",
                          percentText(result.profiledUs / profile->totalUs));
    }
    notes_.emplace_back(kKernelsOnly);
    return {};
  }

  /// Sets how the range's dimension gives a workload.
  Status bindRange(RangeSpec& range, std::string& node) {
    const NodeId id = args_.node.empty() ? kNone : TS_TRY(nodeOf(context_, session_));
    const OperatorSet& operators = context_.workbench.operators();
    if (id == kNone) {
      const FreeWorkload free =
          TS_TRY(typedFreeWorkload(TS_TRY(operators.find(args_.target)).name, args_.workload));
      range.workloadText = free.text();
      range.workloadAt = [&operators, free, name = range.dimension,
                          flags = args_.workload](int64_t size) {
        return boundWorkload(operators, free, name, size, flags);
      };
      return {};
    }
    node = session_.analysis->graph().pathOf(id);
    range.workloadAt = [this, &operators, id,
                        name = range.dimension](int64_t size) -> Result<Workload> {
      Settings settings = session_.analysis->settings();
      settings.binding.dims[name] = DimRange::fixed(size);
      const Analysis bound = TS_TRY(session_.analysis->with(settings));
      return withValues(operators, TS_TRY(workloadOf(bound, id, operators, args_.operand)),
                        args_.workload);
    };
    range.workloadText =
        Message("{} of the node {}", TS_TRY(range.workloadAt(range.range.min)).op, node).text();
    return {};
  }

  Status tuneOverRange() {
    const auto parts = splitAt(args_.range, "=");
    if (parts.size() != 2)
      return fail(Errc::Usage, "write --range NAME=FIRST~LAST, not '{}'", args_.range);
    RangeSpec range{
        .dimension = std::string(parts[0]), .points = args_.points, .within = args_.within};
    range.range = TS_TRY(parseDimRange(parts[1]));
    std::string node;
    TS_TRY(bindRange(range, node));
    TuneSpec spec = TS_TRY(searchFor(TS_TRY(placeOf(context_, session_, "host"))));
    spec.run.node = node;
    const RangeTuning result =
        TS_TRY(tuneRange(context_.workbench, spec, range, watcher(), context_.stop));
    for (const SessionTuning& tuning : result.tunings) TS_TRY(keep(tuning));
    if (!args_.output.empty()) TS_TRY(exportThresholds(result.thresholds, args_.output));
    document_["thresholds"] = result.thresholds;
    blocks_ = {stepTable(result.thresholds).text(), checkTable(result.thresholds).text()};
    const auto& checked = result.thresholds.checked;
    notes_.emplace_back("{} steps over {}; they hold at {} of {} sizes that were not tuned",
                        result.thresholds.steps.size(), range.dimension,
                        std::ranges::count(checked, true, &Thresholds::Check::isWithin),
                        checked.size());
    return {};
  }

  Result<Exit> report() {
    if (args_.range.empty() && !args_.output.empty()) {
      TS_TRY(exportReport(context_.workbench, session_, args_.output, context_.stop));
    }
    document_["tunings"] = tunings_;
    document_["trials"] = trials_;
    document_["database"] = context_.workbench.database().string();
    context_.print(document_);
    if (tunings_.size() == 1) context_.say(searchSummary(tunings_.front()));
    for (const Message& note : notes_) context_.say(note);
    if (tunings_.size() == 1) context_.show(finalistTable(tunings_.front()));
    context_.show(tuningTable(tunings_));
    for (const std::string& block : blocks_) context_.show(block);

    context_.warnOf(caveatsOf(trials_));
    bool passes = true;
    for (const Tuning& tuning : tunings_) {
      passes &= tuning.comparisons().front().recommended().outcome.verdict == Verdict::Ok;
    }
    for (const Trial& trial : trials_) {
      if (trial.outcome.verdict == Verdict::Ok) continue;
      passes &= trial.outcome.verdict != Verdict::WrongResult;
      context_.warn({"{} with {}: {}: {}", trial.workload.text(), trial.config.text(),
                     nameOf(trial.outcome.verdict), trial.outcome.detail});
    }
    return passes ? Exit::Success : Exit::CheckFailed;
  }

  Context& context_;
  const Arguments& args_;
  Session session_;
  std::vector<Tuning> tunings_;
  std::vector<Trial> trials_;
  Json document_ = Json::object();
  std::vector<Message> notes_;
  std::vector<std::string> blocks_;
};

}  // namespace

Result<Exit> tuneCommand(Context& context) { return TuneCommand(context).run(); }

}  // namespace tilescope
