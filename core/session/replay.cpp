#include "session/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "analysis/compare.h"
#include "analysis/node_workload.h"
#include "analysis/partition_diff.h"
#include "analysis/summary.h"
#include "base/text.h"
#include "model/timing/model_timer.h"
#include "model/verifier.h"

namespace tilescope {
namespace {

using PlanFields = std::map<std::string, int64_t>;

// A slow-down must show so many times, since a busy machine looks just the same.
constexpr int kAttempts = 3;
constexpr std::chrono::milliseconds kPause(300);

class Replayer {
 public:
  Replayer(TrialRunner& runner, const Session& session, const ReplayOptions& options,
           std::stop_token stop)
      : runner_(runner), options_(options), stop_(std::move(stop)), result_{session} {}

  Result<Replay> run() && {
    if (options_.shard.has(0)) checkPartition();
    if (options_.shard.has(0) && result_.session.fix && result_.session.analysis) {
      const Status repeated = repeatFix(*result_.session.fix);
      if (!repeated && repeated.error().code == Errc::Cancelled) return Failure(repeated.error());
      record("fix", result_.session.graphPath.filename(), repeated);
    }
    size_t job = 0;
    for (SessionRun& saved : result_.session.runs) {
      if (options_.shard.has(job++)) TS_TRY(repeat(saved));
    }
    for (SessionTuning& saved : result_.session.tunings) {
      if (options_.shard.has(job++)) TS_TRY(repeat(saved));
    }
    for (SessionTiming& saved : result_.session.timings) {
      if (options_.shard.has(job++) && !options_.skipsMeasuring) TS_TRY(repeat(saved));
    }
    // One shard of many may be left with no job.
    if (job == 0 && result_.session.savedPartitionDigest.empty()) {
      record("session", result_.session.file.filename(),
             fail(Errc::EmptySession,
                  "there is nothing to check: it has no saved cut, run or tuning"));
    }
    return std::move(result_);
  }

 private:
  void record(const char* kind, std::string name, const Status& status) {
    result_.checks.push_back({kind, std::move(name)});
    if (!status) result_.checks.back().failure = status.error().message;
  }

  static std::string nameOf(const RunSpec& spec) {
    return spec.workload.text() + (spec.config.values.empty() ? "" : " with " + spec.config.text());
  }

  void checkPartition() {
    const Session& session = result_.session;
    if (!session.analysis || session.savedPartitionDigest.empty()) return;
    const Analysis& analysis = *session.analysis;
    result_.partitionChanged =
        partitionDigest(analysis.graph(), analysis.partition()) != session.savedPartitionDigest;
    record("cut", session.graphPath.filename(),
           result_.partitionChanged
               ? fail(Errc::PartitionChanged, "the cut has changed, and is now: {}",
                      partitionSummary(analysis))
               : Status());
  }

  /// Nothing is kept of the pieces, since a session may be somebody else's.
  Status repeatFix(const SessionFix& saved) {
    const Analysis original = TS_TRY(result_.session.analysis->with(saved.settings));
    const OnnxModel model = TS_TRY(loadOnnxModel(result_.session.graphPath));
    const StaticModel fixed = TS_TRY(makeStaticModel(model, original, saved.options, stop_));
    if (!saved.digest.empty() && fixed.plan.digest() != saved.digest) {
      return fail(Errc::PartitionChanged,
                  "the static model has changed, and now has {} pieces; fix it again",
                  fixed.plan.pieces.size());
    }
    if (options_.skipsMeasuring) return {};
    const SampleInputs samples = TS_TRY(SampleInputs::of(original, {}, saved.options.values));
    const Verification verification = TS_TRY(verifyPieces(model, samples, fixed, {}, stop_));
    if (verification.verdict == Verification::Verdict::NotVerified)
      result_.notes.push_back(verification.summary());
    if (verification.verdict != Verification::Verdict::Different) return {};
    return fail(Errc::WrongResult, "{}", verification.summary());
  }

  /// Only for a graph that has changed. A node with free sizes was run under another binding.
  Status checkNode(const RunSpec& spec) const {
    const Session& session = result_.session;
    if (!session.graphChanged || !session.analysis || spec.node.empty()) return {};
    const NodeId id = TS_TRY(session.analysis->graph().findNode(spec.node));
    const auto matches = matchNode(*session.analysis, id, runner_.operators());
    if (!matches)
      return matches.error().code == Errc::FreeShape ? Status()
                                                     : failIn(spec.node, matches.error());
    const auto isSaved = [&saved = spec.workload](const Match& match) {
      const Workload& work = match.workload;
      return std::tie(work.op, work.shape, work.type, work.arguments, work.switches) ==
             std::tie(saved.op, saved.shape, saved.type, saved.arguments, saved.switches);
    };
    if (std::ranges::any_of(*matches, isSaved)) return {};
    return fail(Errc::PlanChanged, "{} now gives {}", spec.node, matches->front().workload.text());
  }

  Status checkFields(const Tiling& tiling, const PlanFields& saved) const {
    // A Plan for the host follows whichever machine it is on, and one for another device differs.
    if (tiling.soc.kind == Soc::Kind::Host || options_.device) return {};
    const PlanFields fields = planFieldsOf(*tiling.plan);
    for (const auto& [name, value] : saved) {
      const auto now = fields.find(name);
      if (now == fields.end()) {
        return fail(Errc::PlanChanged, "{} was {}, but the Plan no longer has it", name, value);
      }
      if (now->second != value) {
        return fail(Errc::PlanChanged, "{} was {}, but is now {}", name, value, now->second);
      }
    }
    return {};
  }

  Result<Tiling> tile(const RunSpec& spec) const {
    const Soc soc = TS_TRY(runner_.devices().resolveSoc(spec.device, spec.soc));
    return runner_.operators().tile(spec.workload, soc, spec.config);
  }

  /// Nothing if there is no Plan to run.
  std::optional<Tiling> checkPlan(const RunSpec& spec, const PlanFields& saved) {
    if (options_.skipsMeasuring && runner_.devices().needsRemoteFigures(spec.device, spec.soc)) {
      result_.notes.emplace_back("{}: the Plan is not checked, as only {} knows its SoC",
                                 nameOf(spec), spec.device.text());
      return std::nullopt;
    }
    Result<Tiling> tiling = tile(spec);
    if (tiling && !tiling->plan) tiling = Failure(tiling->plan.error());
    record(
        "plan", nameOf(spec),
        tiling.and_then([&](const Tiling& made) { return checkFields(made, saved); }).and_then([&] {
          return checkNode(spec);
        }));
    return tiling ? std::optional(std::move(*tiling)) : std::nullopt;
  }

  /// A new kernel or toolchain is what a replay is there to catch, so those may differ.
  static bool compares(const Trial& earlier, const Trial& now) {
    return earlier.device == now.device && earlier.coldCache == now.coldCache &&
           earlier.outcome.provenance.model == now.outcome.provenance.model;
  }

  /// Another version of the model would change the estimate of the very same kernel.
  Status judgeEstimate(const Trial& earlier, const Trial& now) const {
    const auto& before = earlier.outcome.estimate;
    const auto& after = now.outcome.estimate;
    if (!before || !after || !compares(earlier, now) ||
        earlier.outcome.provenance.driver != now.outcome.provenance.driver ||
        after->microseconds <= before->microseconds * (1 + options_.tolerance))
      return {};
    return fail(Errc::Slower, "its estimate has risen from {} to {} µs",
                fmt::format("{:.2f}", before->microseconds),
                fmt::format("{:.2f}", after->microseconds));
  }

  Status judge(const Trial* earlier, const Trial& now) const {
    const Outcome& outcome = now.outcome;
    // What the chip could not do when the session was saved is no regression.
    const bool wasUnsupported =
        earlier != nullptr && earlier->outcome.verdict == Verdict::Unsupported;
    if (outcome.verdict != Verdict::Ok &&
        !(wasUnsupported && outcome.verdict == Verdict::Unsupported)) {
      return fail(Errc::NotOk, "{}: {}", tilescope::nameOf(outcome.verdict), outcome.detail);
    }
    if (earlier != nullptr && outcome.samplesUs.empty()) return judgeEstimate(*earlier, now);
    if (earlier == nullptr || earlier->outcome.samplesUs.empty() || outcome.samplesUs.empty() ||
        !compares(*earlier, now) ||
        !hasSlowedDown(earlier->outcome.samplesUs, outcome.samplesUs, options_.tolerance)) {
      return {};
    }
    return fail(Errc::Slower, "it has slowed down on {}, from {} to {} µs", now.device,
                fmt::format("{:.2f}", earlier->outcome.medianUs().value_or(0)),
                fmt::format("{:.2f}", outcome.medianUs().value_or(0)));
  }

  /// The last of `tilings` is judged against `earlier`.
  Result<std::vector<Trial>> measure(const RunSpec& spec, std::span<const Tiling> tilings,
                                     const TrialRunner::Round& round, const Trial* earlier) {
    for (int attempt = 1;; ++attempt) {
      std::vector<Trial> trials = TS_TRY(runner_.measure(spec.device, tilings, round, stop_));
      const Trial& judged = trials[tilings.size() - 1];
      const Status status = judge(earlier, judged);
      if (!status && status.error().code == Errc::Slower && attempt < kAttempts &&
          judged.outcome.medianUs()) {
        std::this_thread::sleep_for(kPause);
        continue;
      }
      if (earlier != nullptr && !earlier->outcome.samplesUs.empty() &&
          !compares(*earlier, judged)) {
        result_.notes.emplace_back("{}: the saved time is from {} ({}), so it is not compared",
                                   spec.workload.text(), earlier->device,
                                   earlier->outcome.provenance.model);
      }
      record("run", nameOf(spec), status);
      std::ranges::copy(trials, std::back_inserter(result_.trials));
      return trials;
    }
  }

  Status repeat(SessionRun& saved) {
    if (options_.device) saved.spec.device = *options_.device;
    const std::optional<Tiling> tiling = checkPlan(saved.spec, saved.planFields);
    if (!tiling || options_.skipsMeasuring) return {};
    const TrialRunner::Round round{
        .sampling = {.coldCache = saved.spec.coldCache},
        .wantsTimeline = options_.wantsTimeline && &saved == &result_.session.runs.back()};
    const auto trials =
        TS_TRY(measure(saved.spec, {&*tiling, 1}, round, saved.trial ? &*saved.trial : nullptr));
    saved.trial = trials.front();
    saved.vendorTrial = trials.size() > 1 ? std::optional(trials.back()) : std::nullopt;
    return {};
  }

  Status repeat(SessionTuning& saved) {
    if (options_.device) saved.spec = {saved.spec.run, {}, saved.spec.search};
    RunSpec spec = saved.spec.run;
    const std::vector<Comparison> comparisons = saved.tuning.comparisons();
    const Trial* earlier = comparisons.empty() ? nullptr : &comparisons.front().recommended();
    if (options_.device) {
      spec.device = *options_.device;
    } else if (earlier != nullptr) {
      spec.device = TS_TRY(DeviceAddress::parse(earlier->device));
    }
    RunSpec recommended = spec;
    if (earlier != nullptr) recommended.config = earlier->config;
    const std::optional<Tiling> tiling = checkPlan(recommended, saved.planFields);
    if (!tiling || options_.skipsMeasuring) return {};
    if (options_.searchesAgain || earlier == nullptr) return searchAgain(saved);

    std::vector<Tiling> tilings = {*tiling};
    const Tiling defaultTiling = TS_TRY(tile(spec));
    if (defaultTiling.plan && defaultTiling.config != tiling->config)
      tilings.insert(tilings.begin(), defaultTiling);
    const TrialRunner::Round round{.sampling = finalSampling(spec.coldCache),
                                   .phase = Phase::Final};
    saved.tuning.finals = TS_TRY(measure(recommended, tilings, round, earlier));
    return {};
  }

  Status judge(const ModelRun& earlier, const std::vector<ModelRun>& runs) const {
    const auto now = std::ranges::find(runs, earlier.variant, &ModelRun::variant);
    // A variant that did not work when it was saved is no regression.
    if (earlier.outcome.verdict != Verdict::Ok) return {};
    if (now == runs.end())
      return fail(Errc::PartitionChanged, "the model no longer has this variant");
    const Trial before{.device = earlier.device, .outcome = earlier.outcome};
    return judge(&before, {.device = now->device, .outcome = now->outcome});
  }

  Status repeat(SessionTiming& saved) {
    if (options_.device) saved.spec.options.device = *options_.device;
    for (int attempt = 1;; ++attempt) {
      const TimingOutcome outcome = TS_TRY(timeModels(
          runner_, saved.spec, [](double /*share*/, const Message& /*step*/) {}, stop_));
      const auto isSlower = [&](const ModelRun& earlier) {
        const Status status = judge(earlier, outcome.runs);
        return !status && status.error().code == Errc::Slower;
      };
      if (attempt < kAttempts && std::ranges::any_of(saved.runs, isSlower)) continue;
      for (const ModelRun& earlier : saved.runs)
        record("model", earlier.variant, judge(earlier, outcome.runs));
      const ModelRun& first = saved.runs.empty() ? outcome.runs.front() : saved.runs.front();
      if (first.device != outcome.runs.front().device ||
          first.outcome.provenance.model != outcome.runs.front().outcome.provenance.model)
        result_.notes.emplace_back("{}: the saved time is from {} ({}), so it is not compared",
                                   first.variant, first.device, first.outcome.provenance.model);
      saved.runs = outcome.runs;
      std::ranges::copy(outcome.runs, std::back_inserter(result_.modelRuns));
      return {};
    }
  }

  Status searchAgain(SessionTuning& saved) {
    if (options_.device) saved.spec.run.device = *options_.device;
    const auto collect = [this](const Tuning& /*soFar*/, const Trial& trial) {
      result_.trials.push_back(trial);
    };
    saved = TS_TRY(tuneWorkload(runner_, saved.spec, collect, stop_));
    record("run", nameOf(saved.spec.run),
           judge(nullptr, saved.tuning.comparisons().front().recommended()));
    return {};
  }

  TrialRunner& runner_;
  const ReplayOptions& options_;
  std::stop_token stop_;
  Replay result_;
};

}  // namespace

std::vector<Message> Replay::failures() const {
  std::vector<Message> all;
  for (const Check& check : checks) {
    if (!check.failure) continue;
    all.push_back(check.kind == "cut" ? *check.failure
                                      : Message("{}: {}", check.name, *check.failure));
  }
  return all;
}

Result<Replay> replaySession(TrialRunner& runner, const Session& session,
                             const ReplayOptions& options, const std::stop_token& stop) {
  return Replayer(runner, session, options, stop).run();
}

}  // namespace tilescope
