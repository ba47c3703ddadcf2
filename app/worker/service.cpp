#include "worker/service.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/version.h"
#include "common/host_compiler.h"
#include "worker/execution.h"
#include "worker/loaded_model.h"
#include "worker/model_execution.h"
#include "worker/toolkit.h"
#include "worker/user_reference.h"

namespace tilescope {
namespace {

// Others hold a device for one trial at a time.
constexpr std::chrono::minutes kLongestLockWait(10);

Status checkRelease(const Json& request) {
  const std::string release = request.value("release", "older");
  if (integerOf(request.at("protocol")) == kProtocolVersion && release == kVersion) return {};
  return fail(Errc::BadProtocol,
              "the worker is of release {}, but Tilescope is {}; build the worker again from "
              "Tilescope's source",
              kVersion, release);
}

/// The bytes are read even if they cannot be kept, since the next request follows them.
Status receiveFile(const std::string& hash, int64_t bytes, std::istream& stream) {
  Result<IncomingFile> file = IncomingFile::start(hash);
  TS_TRY(forEachChunk(stream, bytes, [&](std::string_view chunk) {
    if (file) file->append(chunk);
    return Status();
  }));
  if (!file) return Failure(file.error());
  TS_TRY(file->finish());
  return {};
}

}  // namespace

std::string WorkerService::reply(std::string_view requestLine, std::istream& rest) {
  return replyLine(serve(requestLine, rest));
}

Result<Json> WorkerService::serve(std::string_view requestLine, std::istream& rest) try {
  const Json request = TS_TRY(parseJson(requestLine));
  TS_TRY(checkRelease(request));
  const std::string command = request.at("command");
  if (command == "hello") return Json(kVersion);
  if (command == "devices") return Json(listDevices());
  if (command == "run") return Json(TS_TRY(run(TS_TRY(workerRunFromJson(request)))));
  if (command == "check") return Json(TS_TRY(check(request.get<CodeCheck>())));
  if (command == "describe") {
    std::optional<Workload> work;
    if (request.contains("workload")) work = TS_TRY(workloadFromJson(request["workload"]));
    const UserKernel kernel = request.value("kernel", UserKernel());
    return Json(TS_TRY(
        describe(request.at("device"), work, request.contains("kernel") ? &kernel : nullptr)));
  }
  if (command == "put")
    return receiveFile(request.at("hash"), integerOf(request.at("bytes")), rest).map([] {
      return Json();
    });
  if (command == "get") return sendFile(request.at("file")).map([] { return Json(); });
  return serveModels(command, request, rest);
} catch (const Json::exception& problem) {
  return badJson(problem);
}

Result<Json> WorkerService::serveModels(const std::string& command, const Json& request,
                                        std::istream& rest) {
  if (command == "toolkit") return Json(findToolkit());
  if (command == "compile") return Json(TS_TRY(compiles_.poll(request)));
  if (command == "run_models") return runModels(request, rest);
  if (command == "describe_model") {
    const std::filesystem::path file = TS_TRY(locate(request.at("file")));
    return Json(TS_TRY(LoadedModel::load(*TS_TRY(device(request.at("device"))), file)).describe());
  }
  if (command != "leave_compile")
    return fail(Errc::BadProtocol, "the worker has no command '{}'", command);
  compiles_.leave();
  return Json();
}

Result<Json> WorkerService::runModels(const Json& request, std::istream& rest) {
  std::string bytes;
  TS_TRY(forEachChunk(rest, integerOf(request.at("bytes")), [&](std::string_view chunk) {
    bytes += chunk;
    return Status();
  }));
  ModelRequest models = TS_TRY(decodeModelRequest(request, std::exchange(bytes, {})));
  for (UserFile& file : models.models) file.path = TS_TRY(locate(file));
  Device& target = *TS_TRY(device(models.device));
  const auto turn = TS_TRY(lock(target));
  // A model may need the memory that the last kernel's tensors hold.
  operands_.reset();
  Json reply = encode(executeModels(models, target), bytes);
  sendBytes_(bytes);
  return reply;
}

Status WorkerService::sendFile(const UserFile& file) const {
  std::ifstream content = TS_TRY(openFile(TS_TRY(locate(file))));
  return forEachChunk(content, INT64_MAX, [&](std::string_view chunk) {
    sendBytes_(chunk);
    return Status();
  });
}

Result<std::unique_ptr<DeviceLock>> WorkerService::lock(const Device& target) const {
  if (target.info().lock_name == nullptr) return nullptr;
  const ClockPause waiting(send_);
  return DeviceLock::take(target.info().lock_name, kLongestLockWait);
}

Result<Device*> WorkerService::device(const std::string& name) {
  const std::string key = name.ends_with(":0") ? name.substr(0, name.size() - 2) : name;
  auto& device = devices_[key];
  if (!device) device = TS_TRY(Device::open(plugins_, name, send_));
  return device.get();
}

Result<DeviceStatus> WorkerService::describe(const std::string& name,
                                             const std::optional<Workload>& work,
                                             const UserKernel* kernel) {
  const Device& target = *TS_TRY(device(name));
  const TsDeviceInfo& info = target.info();
  DeviceStatus status{.name = name,
                      .provenance = {info.model, info.driver, info.toolchain,
                                     work ? target.hashKernels(work->op) : "", kVersion},
                      .runsAnySoc = info.soc == nullptr,
                      .measuresTime = info.measures_time != 0,
                      .hasLibrary = info.has_library != 0,
                      .language = info.language};
  if (kernel != nullptr) {
    status.provenance.kernelHash = kernel->hashFor(status.language);
    // The plug-in names the compiler of the built-in kernels.
    if (status.language == "cpp") status.provenance.toolchain = hostCompilerVersion().value_or("");
  }
  if (info.soc != nullptr) {
    status.soc = {.name = info.soc, .cores = info.cores, .ubBytes = info.ub_bytes};
  } else if (status.language == "cpp") {
    status.soc = host_;
  }
  return status;
}

std::vector<DeviceStatus> WorkerService::listDevices() {
  std::vector<DeviceStatus> devices;
  for (const std::string& kind : plugins_.kinds()) {
    const auto names = plugins_.listDevices(kind);
    if (!names) devices.push_back({kind, names.error().message.text()});
    for (const std::string& name : names.value_or(std::vector<std::string>())) {
      const auto status = describe(name, std::nullopt);
      devices.push_back(status ? *status : DeviceStatus{name, status.error().message.text()});
    }
  }
  // Devices that can be used come first, and among them the ones that give times.
  std::ranges::stable_sort(devices, {}, [](const DeviceStatus& status) {
    return std::tuple(status.name != "cpu", !status.problem.empty(), !status.measuresTime);
  });
  return devices;
}

Status WorkerService::prepareOperands(const WorkerRun& request, Device& target) {
  const char* ownSoc = target.info().soc;
  if (ownSoc != nullptr && request.soc != ownSoc) {
    return fail(Errc::Unsupported, "the Plan is for {}, but the device is {}", request.soc, ownSoc);
  }
  const std::string language = target.info().language;
  if (request.kernel && !request.kernel->sources.contains(language)) {
    return fail(Errc::Unsupported, "the manifest has no '{}' in its [sources]", language);
  }
  const auto& tensors = request.candidates.front().launch.tensors;
  const std::string kernel =
      request.kernel ? request.kernel->hashFor(language) + request.defaultLaunch.hash() : "";
  if (operands_ && kernel == operandsKernel_ &&
      operands_->serves(request.workload, tensors, target)) {
    return {};
  }
  operands_.reset();
  operandsKernel_ = kernel;
  for (const UserFile& file : request.files()) TS_TRY(locate(file));
  if (!request.kernel) {
    const Operator op = TS_TRY(operators_.find(request.workload.op));
    operands_ = TS_TRY(Operands::make(request.workload, tensors, op.reference, target, false));
    return {};
  }
  const auto reference = std::make_shared<UserReference>(*request.kernel);
  auto operands = TS_TRY(Operands::make(request.workload, tensors, reference, target, true));
  // Opening the CPU takes as long as a small kernel's whole run.
  const bool needsHost = request.kernel->oracle == UserKernel::Oracle::Reference;
  Device& referee = needsHost ? *TS_TRY(device("cpu")) : target;
  TS_TRY(reference->learn(request, operands->onHost(), referee));
  operands_ = std::move(operands);
  return {};
}

Result<CodeVerdict> WorkerService::check(const CodeCheck& request) {
  const std::filesystem::path path = TS_TRY(fileWith(request.source));
  std::vector<const char*> defines;
  for (const std::string& define : request.defines) defines.push_back(define.c_str());
  return TS_TRY(device(request.device))
      ->checkCode({.path = path.c_str(),
                   .entry = "",
                   .defines = defines.data(),
                   .define_count = defines.size(),
                   .architecture = request.architecture});
}

Result<WorkerReply> WorkerService::run(const WorkerRun& request) {
  if (request.candidates.empty()) return fail(Errc::BadProtocol, "there is nothing to run");
  Device& target = *TS_TRY(device(request.device));
  const auto turn = TS_TRY(lock(target));
  target.setSocCores(request.cores);
  WorkerReply reply;
  if (const Status ready = prepareOperands(request, target); ready) {
    reply = execute(request, *operands_, target);
  } else if (const Errc code = ready.error().code;
             code == Errc::Unsupported || code == Errc::Timeout || code == Errc::DeviceBusy ||
             code == Errc::DeviceFailed || code == Errc::DeviceFault) {
    reply.outcomes.assign(request.candidates.size(), outcomeOf(ready.error()));
    // With no reference, the default config has run, and may have printed why it failed.
    Outcome& first = reply.outcomes.front();
    if (code == Errc::DeviceFailed) first.output = target.runOutput();
    if (code == Errc::DeviceFailed && request.wantsTimeline && first.log.empty()) {
      target.addEstimate(request.conditions(), first);
      first.estimate.reset();
    }
  } else {
    return Failure(ready.error());
  }
  const Provenance provenance =
      TS_TRY(describe(request.device, request.workload, request.kernel.get())).provenance;
  for (size_t i = 0; i < reply.outcomes.size(); ++i) {
    reply.outcomes[i].provenance = provenance;
    if (request.candidates[i].launch.programs.empty())
      reply.outcomes[i].provenance.kernelHash = "vendor";
  }
  reply.isSpent |= target.isSpent();
  return reply;
}

}  // namespace tilescope
