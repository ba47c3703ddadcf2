#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "analysis/atc_command.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/timing/atc_error.h"
#include "model/timing/bench.h"
#include "model/timing/connection.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPollInterval(100);
// msprof turns its raw data into tables within the request.
constexpr std::chrono::minutes kExportTime(10);

Build refusal(const Message& why) { return {{Verdict::Unsupported, why.text()}}; }

class NpuBench final : public Bench {
 public:
  NpuBench(Connection device, Connection compiler, DeviceStatus status, TimeOptions options,
           std::stop_token stop)
      : device_(std::move(device)),
        compiler_(std::move(compiler)),
        status_(std::move(status)),
        options_(std::move(options)),
        stop_(std::move(stop)) {}

  Status askToolkits() {
    TS_TRY(device_.ask("toolkit", Json::object())).get_to(deviceKit_);
    TS_TRY(compiler_.ask("toolkit", Json::object())).get_to(compilerKit_);
    return {};
  }

  Provenance provenance() const override {
    Provenance provenance = status_.provenance;
    // What follows the first comma is about kernels.
    provenance.toolchain = splitAt(status_.provenance.toolchain, ",").front();
    if (compilerKit_.problem.empty()) provenance.toolchain += ", atc " + compilerKit_.version;
    return provenance;
  }
  std::string host() const override { return deviceKit_.processor; }
  double usualTolerance() const override {
    return options_.precisionMode == "origin" ? 2e-3 : 5e-2;
  }

  Result<ModelDescription> describe(const fs::path& compiled) override {
    const UserFile file = TS_TRY(userFileOf(compiled));
    const Result<Json> reply =
        device_.ask("describe_model", {{"device", device_.address().device}, {"file", file}},
                    {.files = {file}});
    if (!reply) return failIn(compiled.string(), reply.error());
    return reply->get<ModelDescription>();
  }

  Result<Build> build(const VariantFile& file, const Progress& progress) override {
    if (!file.analysis) {
      const UserFile compiled = TS_TRY(userFileOf(file.path));
      return Build{.file = compiled, .fileToCheck = compiled, .sourceHash = compiled.hash};
    }
    if (!compilerKit_.problem.empty())
      return fail(Errc::NoCann, "{}; or compile elsewhere with {}", compilerKit_.problem,
                  RequestField{"compile-on"});
    if (!file.analysis->partition().options.hasDefaultThreshold() && !compilerKit_.hasThresholdFlag)
      return refusal(
          {"a threshold needs the atc of CANN 9.2 or later, and this one, {}, has no flag for it",
           compilerKit_.version});
    const AtcCommand command =
        makeAtcCommand(*file.analysis, {kCompiledInputName, status_.soc.name}, gearFlagsOf(file));
    if (command.text.empty()) return refusal(command.notes.front());

    const OnnxModel model = TS_TRY(loadOnnxModel(file.path));
    CompileRequest request{.flags = TS_TRY(flagsOf(command)),
                           .timeoutSeconds = options_.compileSeconds};
    request.files = TS_TRY(filesOf(model, file.path));
    if (compiler_.isRemote()) request.graceSeconds = kReconnectTime.count();
    const CompileState state = TS_TRY(compile(request, progress));
    Build build = state.verdict == Verdict::Ok ? TS_TRY(collect(state))
                                               : explainFailure(state, file.analysis->graph());
    if (std::ranges::any_of(file.analysis->graph().nodes, drawsRandomly)) build.fileToCheck = {};
    build.flags = join(request.flags, " ");
    build.sourceHash = hashOfAll(request.files);
    return build;
  }

  Result<ModelReply> run(ModelRequest request) override {
    request.device = device_.address().device;
    std::string sent, received;
    const Json arguments = encode(request, sent);
    const Runner::Cargo cargo{.bytes = sent,
                              .files = request.models,
                              .extraTime = request.goal == ModelRequest::Goal::Profile ? kExportTime
                                           : request.goal == ModelRequest::Goal::Times
                                               ? request.sampling.timeCap
                                               : std::chrono::milliseconds(0)};
    const Result<Json> json = device_.ask("run_models", arguments, cargo, &received);
    if (!json && json.error().code != Errc::Ended && json.error().code != Errc::Timeout)
      return Failure(json.error());
    if (!json)
      return ModelReply{{json.error().code == Errc::Ended ? Verdict::Crashed : Verdict::Timeout,
                         json.error().message.text()}};
    ModelReply reply = TS_TRY(decodeModelReply(*json, received));
    // After a fault the device is of no more use to that process.
    if (reply.outcome.verdict != Verdict::Ok) device_.replaceWorker();
    return reply;
  }

 private:
  static Result<UserFile> userFileOf(const fs::path& path) {
    const std::string hash = TS_TRY(hashFile(path));
    return UserFile{fs::absolute(path), hash};
  }

  Result<std::vector<std::string>> flagsOf(const AtcCommand& command) const {
    std::vector<std::string> flags = TS_TRY(shellWords(command.text));
    std::erase_if(flags, [](const std::string& word) {
      return word == "atc" || word.starts_with("--framework=") || word.starts_with("--model=") ||
             word.starts_with("--output=");
    });
    if (options_.precisionMode != TimeOptions().precisionMode)
      flags.push_back("--precision_mode_v2=" + options_.precisionMode);
    // A dynamic model holds code for its host.
    if (compilerKit_.architecture != deviceKit_.architecture)
      flags.insert(flags.end(),
                   {"--host_env_os=linux", "--host_env_cpu=" + deviceKit_.architecture});
    return flags;
  }

  Result<CompileState> compile(const CompileRequest& request, const Progress& progress) const {
    Runner::Cargo cargo;
    for (const auto& [name, file] : request.files) cargo.files.push_back(file);
    const auto start = std::chrono::steady_clock::now();
    // The first request may have gigabytes to send.
    for (Connection asker = compiler_; !stop_.stop_requested(); asker = compiler_.ignoringStop()) {
      CompileState state = TS_TRY(asker.ask("compile", request, cargo));
      if (state.verdict) return state;
      const int64_t seconds = (std::chrono::steady_clock::now() - start) / std::chrono::seconds(1);
      progress({"atc has run for {} {}", fmt::format("{}:{:02}", seconds / 60, seconds % 60),
                state.stage});
      std::this_thread::sleep_for(kPollInterval);
    }
    std::ignore = compiler_.ignoringStop().ask("leave_compile", Json::object());
    return fail(Errc::Cancelled, "stopped");
  }

  Build explainFailure(const CompileState& state, const Graph& graph) const {
    if (state.verdict == Verdict::Timeout) {
      return {{Verdict::Timeout, Message("atc had not ended after {} s; allow more with {}",
                                         fmt::format("{:g}", options_.compileSeconds),
                                         RequestField{"compile-timeout"})
                                     .text()}};
    }
    const AtcError error = parseAtcError(state.log, graph);
    if (state.verdict == Verdict::Crashed && error.code.empty() &&
        state.log.find("ERROR") == std::string::npos)
      return {{Verdict::Crashed,
               Message("atc was killed, as happens when memory runs out. It had printed: {}",
                       error.text)
                   .text()}};
    return {{Verdict::Failed, error.description().text()}, error.code, error.node};
  }

  Result<Build> collect(const CompileState& state) const {
    Build build{.file = state.model};
    if (compiler_.address().place != device_.address().place)
      build.file.path = TS_TRY(compiler_.fetch(state.model));
    build.fileToCheck = build.file;
    // The last is After_DSP where GE wrote it. A dump's stage is read from its name, so it keeps
    // that.
    const fs::path folder = cacheFolder() / "dumps" / state.model.hash;
    for (const UserFile& dump : state.dumps) {
      std::error_code error;
      fs::create_directories(folder, error);
      build.dump = folder / dump.path.filename();
      fs::copy_file(TS_TRY(compiler_.fetch(dump)), build.dump, fs::copy_options::overwrite_existing,
                    error);
      if (error) return fail(Errc::UnwritableFile, "{}: {}", build.dump.string(), error.message());
    }
    return build;
  }

  Connection device_, compiler_;
  DeviceStatus status_;
  TimeOptions options_;
  std::stop_token stop_;
  Toolkit deviceKit_, compilerKit_;
};

}  // namespace

Result<std::unique_ptr<Bench>> openNpuBench(DevicePool& devices, const TimeOptions& options,
                                            const std::stop_token& stop) {
  const DeviceStatus status = TS_TRY(devices.describe(options.device, stop));
  if (status.runsAnySoc || options.device.kind() == "cuda")
    return fail(Errc::Unsupported,
                "{} runs no whole models; use an NPU, or the CPU of this machine", status.name);
  const Connection device = TS_TRY(Connection::to(devices, options.device, stop));
  // Under Slurm, a second worker on the node could wait for the first one's NPU for ever.
  const bool compilesThere = !options.compileOn || options.compileOn->place == options.device.place;
  const Connection compiler =
      compilesThere ? device : TS_TRY(Connection::to(devices, {options.compileOn->place}, stop));
  auto bench = std::make_unique<NpuBench>(device, compiler, status, options, stop);
  TS_TRY(bench->askToolkits());
  return bench;
}

}  // namespace tilescope
