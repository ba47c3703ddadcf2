#include <nlohmann/json.hpp>

#include "base/version.h"
#include "model/onnx_runtime.h"
#include "model/test_copies.h"
#include "model/timing/bench.h"

namespace tilescope {
namespace {

// One request to the child covers this long, so that the pipe does not disturb a small model.
constexpr double kRoundsUs = 200'000;
constexpr int64_t kMostRoundsAtOnce = 100;

constexpr std::chrono::milliseconds kWarmUpTime(250);

class CpuBench final : public Bench {
 public:
  CpuBench(std::unique_ptr<OnnxRuntime> runtime, std::string processor, const std::stop_token& stop)
      : runtime_(std::move(runtime)),
        processor_(std::move(processor)),
        stop_(stop),
        copies_(TestCopies::Noise::Silenced, stop) {}

  Provenance provenance() const override {
    return {.model = processor_,
            .toolchain = "ONNX Runtime " + runtime_->version(),
            .version = kVersion};
  }
  std::string host() const override { return processor_; }
  /// Its optimisations fuse nodes, and so round otherwise.
  double usualTolerance() const override { return 1e-3; }

  Result<ModelDescription> describe(const std::filesystem::path& compiled) override {
    return fail(Errc::Usage, "{}: an .om runs only on an NPU; name one with {}", compiled.string(),
                RequestField{"device"});
  }

  Result<Build> build(const VariantFile& file, const Progress& /*progress*/) override {
    const OnnxModel& model = models_.emplace_back(TS_TRY(loadOnnxModel(file.path)));
    Build build{.sourceHash = hashOfAll(TS_TRY(filesOf(model, file.path)))};
    build.fileToCheck.path = TS_TRY(copies_.fileForOriginal(model));
    const bool hasLostWeights =
        model.plainFile != file.path && !model.weights->externalFiles().empty();
    build.file.path = hasLostWeights ? build.fileToCheck.path : model.plainFile;
    return build;
  }

  Result<ModelReply> run(ModelRequest request) override {
    ModelReply reply{{Verdict::Ok}};
    const Status ran = pursue(request, reply);
    if (ran) return reply;
    const Errc code = ran.error().code;
    if (code != Errc::Refused && code != Errc::Ended && code != Errc::Timeout)
      return Failure(ran.error());
    if (code != Errc::Refused) runtime_ = TS_TRY(OnnxRuntime::start(stop_));
    const Verdict verdict = code == Errc::Refused ? Verdict::Failed
                            : code == Errc::Ended ? Verdict::Crashed
                                                  : Verdict::Timeout;
    return ModelReply{{verdict, ran.error().message.text()}};
  }

 private:
  Status pursue(const ModelRequest& request, ModelReply& reply) {
    Json files = Json::array();
    for (const UserFile& model : request.models) files.push_back(model.path.string());
    TS_TRY(runtime_->ask("load_timed", {{"models", files}})).get_to(reply.loadUs);
    Json jobs = Json::array();
    for (const ModelJob& job : request.jobs) {
      const std::string set = "job " + std::to_string(jobs.size());
      TS_TRY(runtime_->put(set, job.inputs));
      jobs.push_back({job.model, set});
      if (request.goal != ModelRequest::Goal::Outputs) continue;
      const int64_t count =
          TS_TRY(runtime_->ask("run_timed", {{"model", job.model}, {"name", set}}));
      std::vector<Array>& outputs = reply.outputs.emplace_back();
      for (int64_t i = 0; i < count; ++i)
        outputs.push_back(TS_TRY(runtime_->get(set, "output " + std::to_string(i))));
    }
    return request.goal == ModelRequest::Goal::Times ? sample(jobs, request.sampling, reply)
                                                     : Status();
  }

  Status sample(const Json& jobs, const SamplingRule& rule, ModelReply& reply) {
    using Samples = std::vector<std::vector<double>>;
    const auto runRounds = [&](int64_t rounds) -> Result<Samples> {
      return TS_TRY(runtime_->ask("sample", {{"jobs", jobs}, {"rounds", rounds}})).get<Samples>();
    };
    double roundUs = 1;
    for (const std::vector<double>& warmUps : TS_TRY(runRounds(kWarmUpRuns)))
      roundUs += warmUps.back();
    const int64_t rounds =
        std::clamp<int64_t>(static_cast<int64_t>(kRoundsUs / roundUs), 2, kMostRoundsAtOnce);
    // A small model's first hundreds of runs are slower, until the threads and the heap settle.
    const auto warmUntil = std::chrono::steady_clock::now() + std::min(kWarmUpTime, rule.timeCap);
    while (roundUs < kRoundsUs && std::chrono::steady_clock::now() < warmUntil)
      TS_TRY(runRounds(rounds));
    reply.samplesUs.resize(jobs.size());
    const auto addRounds = [&]() -> Status {
      const Samples more = TS_TRY(runRounds(rounds));
      for (size_t i = 0; i < more.size(); ++i)
        reply.samplesUs[i].insert(reply.samplesUs[i].end(), more[i].begin(), more[i].end());
      return {};
    };
    reply.outcome.stopReason = TS_TRY(sampleInTurn(rule, reply.samplesUs, addRounds));
    return {};
  }

  std::unique_ptr<OnnxRuntime> runtime_;
  std::string processor_;
  std::stop_token stop_;
  TestCopies copies_;
  /// They keep the unpacked copies of gzipped files.
  std::vector<OnnxModel> models_;
};

}  // namespace

Result<std::unique_ptr<Bench>> openCpuBench(DevicePool& devices, const std::stop_token& stop) {
  auto runtime = TS_TRY(OnnxRuntime::start(stop));
  const DeviceStatus cpu = TS_TRY(devices.describe(DeviceAddress::cpu(), stop));
  return std::make_unique<CpuBench>(std::move(runtime), cpu.provenance.model, stop);
}

}  // namespace tilescope
