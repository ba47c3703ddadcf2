#include "model/timing/model_timer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/files.h"
#include "base/hash.h"
#include "model/timing/bench.h"
#include "model/timing/cases.h"
#include "model/timing/compiled_cut.h"
#include "model/timing/output_check.h"
#include "profile/profile_reader.h"
#include "profile/profile_summary.h"

namespace tilescope {
namespace {

// Enough for an interval of the median that does not rest on the extremes.
constexpr int64_t kLeastModelSamples = 20;

/// A variant that has been built and checked.
struct Contender {
  ModelRun run;
  std::vector<UserFile> files;
  /// For each file in turn, one for each case.
  std::vector<ModelJob> jobs;
  /// What a profile is joined to.
  std::optional<Analysis> graph;

  bool isRight() const { return run.outcome.verdict == Verdict::Ok; }
};

Status refuseCuts(const TimeSpec& spec) {
  if (spec.options.sweeps || !spec.options.cuts.empty() || !spec.settings.options.empty())
    return fail(Errc::Usage,
                "the CPU says nothing of GE's cut, so thresholds and sorts are timed only on an "
                "NPU; name one with {}",
                RequestField{"device"});
  if (spec.options.takesProfile)
    return fail(Errc::Usage, "msprof profiles only an NPU; name one with {}",
                RequestField{"device"});
  return {};
}

/// A piece is static if every case gives it the same shapes.
VariantFile sizedFor(VariantFile piece, std::span<const ModelJob> jobs) {
  Settings settings = piece.analysis->settings();
  settings.binding = {};
  for (const auto& [name, first] : jobs.front().inputs) {
    std::vector<DimRange>& shape = settings.binding.inputs[name];
    for (size_t axis = 0; axis < first.shape().size(); ++axis) {
      const auto agrees = [&, &input = name, size = first.shape()[axis]](const ModelJob& job) {
        return job.inputs.at(input).shape()[axis] == size;
      };
      shape.push_back(std::ranges::all_of(jobs, agrees) ? DimRange::fixed(first.shape()[axis])
                                                        : DimRange());
    }
  }
  piece.analysis = piece.analysis->with(std::move(settings)).value_or(*piece.analysis);
  return piece;
}

class ModelTimer {
 public:
  ModelTimer(TrialRunner& runner, const TimeSpec& spec, TimingProgress progress,
             std::stop_token stop)
      : runner_(runner), spec_(spec), progress_(std::move(progress)), stop_(std::move(stop)) {}

  Result<TimingOutcome> time(bool keepsRuns) && {
    if (isOnCpu()) TS_TRY(refuseCuts(spec_));
    std::vector<Variant> variants = TS_TRY(listVariants(spec_, stop_));
    if (keepsRuns) store_ = TS_TRY(runner_.openForWriting());
    bench_ = TS_TRY(isOnCpu() ? openCpuBench(runner_.devices(), stop_)
                              : openNpuBench(runner_.devices(), spec_.options, stop_));
    for (Variant& variant : variants) {
      if (!variant.files.front().analysis)
        variant.files.front().form = TS_TRY(bench_->describe(variant.files.front().path));
    }
    cases_ = TS_TRY(makeCases(spec_, variants));
    outcome_.warnings = cases_.warnings;
    OutputCheck check(spec_.options.tolerance, bench_->usualTolerance());
    TS_TRY(check.askOnnxRuntime(variants, cases_, stop_));

    std::vector<Contender> contenders;
    for (const Variant& variant : variants) {
      share_ = static_cast<double>(contenders.size()) / static_cast<double>(variants.size() + 1);
      contenders.push_back(TS_TRY(prepare(variant, check)));
      if (!contenders.back().isRight()) TS_TRY(keep({contenders.back().run}));
    }
    TS_TRY(sample(contenders));
    for (const Contender& contender : contenders) {
      outcome_.runs.push_back(contender.run);
      if (spec_.options.takesProfile && contender.isRight()) TS_TRY(takeProfile(contender));
    }
    return std::move(outcome_);
  }

 private:
  bool isOnCpu() const {
    return spec_.options.device.text() == "cpu" || spec_.options.device.text() == "cpu:0";
  }

  Status keep(const std::vector<ModelRun>& runs) { return store_ ? store_->add(runs) : Status(); }

  static void setVerdict(ModelRun& run, const Outcome& outcome) {
    run.outcome.verdict = outcome.verdict;
    run.outcome.detail = outcome.detail;
  }

  Result<Contender> prepare(const Variant& variant, OutputCheck& check) {
    Contender contender{{.id = newRecordId(),
                         .time = currentTime(),
                         .batch = batch_,
                         .variant = variant.name,
                         .inputs = cases_.description,
                         .device = spec_.options.device.text(),
                         .host = bench_->host(),
                         .outcome = {.verdict = Verdict::Ok, .provenance = bench_->provenance()}}};
    std::vector<Tensors> tensors;
    for (const TimedCase& each : cases_.all) tensors.push_back(each.inputs);
    std::vector<std::vector<Array>> outputs;
    bool isComparable = true;
    for (auto file = variant.files.begin(); file != variant.files.end() && contender.isRight();
         ++file) {
      progress_(share_, {"Preparing {}", variant.name});
      outputs = TS_TRY(runFile(*file, tensors, contender, isComparable));
    }
    if (!contender.isRight()) return contender;
    for (size_t i = 0; i < tensors.size() && !variant.outputs.empty(); ++i) {
      outputs[i].clear();
      for (const std::string& name : variant.outputs) {
        if (tensors[i].contains(name)) outputs[i].push_back(tensors[i].at(name));
      }
    }
    setVerdict(
        contender.run,
        isComparable
            ? check.judge(variant.name, outputs)
            : Outcome{Verdict::Ok,
                      Message("it draws random numbers, so its outputs were not compared").text()});
    return contender;
  }

  /// Builds one file, and runs it on what the cases and the earlier files have put into `tensors`.
  /// Returns its outputs for each case, and also adds them there.
  Result<std::vector<std::vector<Array>>> runFile(const VariantFile& file,
                                                  std::vector<Tensors>& tensors,
                                                  Contender& contender, bool& isComparable) {
    ModelRun& run = contender.run;
    ModelRequest request{ModelRequest::Goal::Outputs};
    for (const Tensors& available : tensors) {
      Result<Tensors> inputs = fitInputs(available, file.form, cases_.trueValues);
      if (!inputs) setVerdict(run, {Verdict::Unsupported, inputs.error().message.text()});
      if (!inputs) return {};
      request.jobs.push_back({0, std::move(*inputs)});
    }
    const VariantFile sized = file.isPiece ? sizedFor(file, request.jobs) : file;
    const Build build = TS_TRY(bench_->build(sized, [&](const Message& step) {
      progress_(share_, {"{}: {}", run.variant, step});
    }));
    noteBuild(sized, build, contender);
    if (!contender.isRight()) return {};

    isComparable &= !build.fileToCheck.path.empty();
    request.models = {build.fileToCheck.path.empty() ? build.file : build.fileToCheck};
    ModelReply reply = TS_TRY(bench_->run(request));
    setVerdict(run, reply.outcome);
    for (ModelJob& job : request.jobs)
      contender.jobs.push_back({contender.files.size(), std::move(job.inputs)});
    contender.files.push_back(build.file);
    for (size_t i = 0; i < reply.outputs.size() && file.isPiece; ++i) {
      const Graph& graph = file.analysis->graph();
      const std::vector<TensorId>& ids = graph.subgraphs[kRoot].outputs;
      for (size_t port = 0; port < std::min(ids.size(), reply.outputs[i].size()); ++port)
        tensors[i].insert_or_assign(graph.tensors[ids[port]].name, reply.outputs[i][port]);
    }
    return std::move(reply.outputs);
  }

  void noteBuild(const VariantFile& file, const Build& build, Contender& contender) {
    ModelRun& run = contender.run;
    setVerdict(run, build.outcome);
    run.errorCode = build.errorCode;
    run.errorNode = build.errorNode;
    run.modelHash =
        run.modelHash.empty() ? build.sourceHash : hashOf(run.modelHash + build.sourceHash);
    if (build.flags.empty()) return;
    run.flags.push_back(build.flags);
    if (!contender.isRight()) return;
    const Result<CompiledCut> cut = readCompiledCut(run.variant, build.dump, *file.analysis);
    if (cut) outcome_.cuts.push_back(*cut);
    if (!cut)
      outcome_.warnings.emplace_back("{}: GE's own cut is not known: {}", run.variant,
                                     cut.error().message);
    addCut(cut ? cut->exact : *file.analysis, cut.has_value(), run.cut);
    if (!contender.graph) contender.graph = cut ? cut->exact : *file.analysis;
  }

  Status sample(std::vector<Contender>& contenders) {
    ModelRequest request{ModelRequest::Goal::Times};
    request.sampling = {
        .minSamples = kLeastModelSamples,
        .timeCap = std::chrono::milliseconds(std::llround(1000 * spec_.options.seconds))};
    std::vector<Contender*> right;
    for (Contender& contender : contenders) {
      if (!contender.isRight()) continue;
      right.push_back(&contender);
      for (const ModelJob& job : contender.jobs)
        request.jobs.push_back({request.models.size() + job.model, job.inputs});
      request.models.insert(request.models.end(), contender.files.begin(), contender.files.end());
    }
    if (right.empty()) return {};
    progress_(1 - 1.0 / static_cast<double>(contenders.size() + 1),
              {"Timing {} variants in turn", right.size()});
    const ModelReply reply = TS_TRY(bench_->run(std::move(request)));
    std::span samples(reply.samplesUs);
    std::span loads(reply.loadUs);
    std::vector<ModelRun> runs;
    for (Contender* contender : right) {
      if (reply.outcome.verdict != Verdict::Ok) setVerdict(contender->run, reply.outcome);
      if (!reply.samplesUs.empty()) {
        contender->run.outcome.stopReason = reply.outcome.stopReason;
        contender->run.loadUs =
            std::reduce(loads.begin(), loads.begin() + std::ssize(contender->files));
        addTimes(samples.first(contender->jobs.size()), contender->run);
        samples = samples.subspan(contender->jobs.size());
        loads = loads.subspan(contender->files.size());
      }
      runs.push_back(contender->run);
    }
    return keep(runs);
  }

  /// Adds up the files of each case, and weighs the cases by their requests.
  void addTimes(std::span<const std::vector<double>> jobs, ModelRun& run) const {
    const size_t rounds = jobs.front().size();
    std::vector<std::vector<double>> byCase(cases_.all.size(), std::vector<double>(rounds));
    for (size_t job = 0; job < jobs.size(); ++job) {
      std::vector<double>& sums = byCase[job % byCase.size()];
      std::ranges::transform(sums, jobs[job], sums.begin(), std::plus());
    }
    double requests = 0;
    for (const TimedCase& each : cases_.all) requests += static_cast<double>(each.count);
    std::multimap<double, double> sharesByTime;
    run.outcome.samplesUs.assign(rounds, 0);
    for (size_t i = 0; i < byCase.size(); ++i) {
      const double share = static_cast<double>(cases_.all[i].count) / requests;
      for (size_t round = 0; round < rounds; ++round)
        run.outcome.samplesUs[round] += share * byCase[i][round];
      sharesByTime.emplace(quantile(byCase[i], 0.5), share);
    }
    if (spec_.options.requestLog.empty()) return;
    double below = 0;
    for (const auto& [timeUs, share] : sharesByTime) {
      run.meanUs = run.meanUs.value_or(0) + share * timeUs;
      if (std::exchange(below, below + share) < 0.99) run.p99Us = timeUs;
    }
  }

  /// In a run of its own, since profiling slows a model down.
  Status takeProfile(const Contender& contender) {
    const std::string& name = contender.run.variant;
    progress_(1, {"Profiling {}", name});
    const ModelReply reply = TS_TRY(bench_->run(
        {.goal = ModelRequest::Goal::Profile, .models = contender.files, .jobs = contender.jobs}));
    const std::filesystem::path file =
        cacheFolder() / "profiles" / ("op_summary_" + contender.run.id + ".csv");
    const auto join = [&]() -> Status {
      if (reply.outcome.verdict != Verdict::Ok)
        return fail(Errc::DeviceFailed, "{}", reply.outcome.detail);
      std::error_code reportedByWriting;
      std::filesystem::create_directories(file.parent_path(), reportedByWriting);
      TS_TRY(writeFile(file, reply.profile));
      const auto rows = std::make_shared<const Profile>(TS_TRY(readProfile({file})));
      outcome_.profiles.push_back(
          {name, file,
           summariseProfile(rows, contender.graph ? &*contender.graph : nullptr,
                            runner_.operators())});
      return {};
    };
    if (const Status joined = join(); !joined)
      outcome_.warnings.emplace_back("{}: no profile was taken: {}", name, joined.error().message);
    return {};
  }

  TrialRunner& runner_;
  const TimeSpec& spec_;
  TimingProgress progress_;
  std::stop_token stop_;
  std::string batch_ = newRecordId();
  double share_ = 0;
  std::optional<Store> store_;
  std::unique_ptr<Bench> bench_;
  TimedCases cases_;
  TimingOutcome outcome_;
};

}  // namespace

Result<TimingOutcome> timeModels(TrialRunner& runner, const TimeSpec& spec,
                                 const TimingProgress& progress, const std::stop_token& stop,
                                 bool keepsRuns) {
  return ModelTimer(runner, spec, progress, stop).time(keepsRuns);
}

}  // namespace tilescope
