#include "worker/loaded_launch.h"

#include "run/file_cache.h"

namespace tilescope {

LoadedLaunch::Code LoadedLaunch::Code::of(const UserKernel& kernel, int64_t architecture,
                                          const Device& device) {
  const std::string language = device.info().language;
  return {architecture, &kernel.sources.at(language),
          kernel.wrappers.contains(language) ? kernel.wrappers.at(language) : ""};
}

Status LoadedLaunch::addWorkspace(const TensorSpec& spec, bool isGuarded) {
  workspaces_.push_back(TS_TRY(DeviceTensor::allocate(*device_, spec, isGuarded)));
  if (spec.content.empty()) return {};
  // It is a tensor list.
  const auto head = std::as_bytes(std::span(spec.content));
  std::vector<std::byte> bytes(head.begin(), head.end());
  for (const int64_t tensor : spec.addressesOf) {
    const auto address = std::as_bytes(std::span(&addresses_.at(tensor), 1));
    bytes.insert(bytes.end(), address.begin(), address.end());
  }
  bytes.resize(spec.bytes());
  return workspaces_.back().upload(bytes);
}

Result<LoadedLaunch> LoadedLaunch::load(const Launch& launch, const Code& from,
                                        const std::vector<DeviceTensor>& tensors, Device& device) {
  if (!launch.unsupported.empty()) return fail(Errc::Unsupported, "{}", launch.unsupported);
  LoadedLaunch loaded(launch, device);
  for (size_t i = 0; i < launch.tensors.size(); ++i) {
    const auto bytes = static_cast<size_t>(launch.tensors[i].bytes());
    if (i >= tensors.size()) TS_TRY(loaded.addWorkspace(launch.tensors[i], from.source != nullptr));
    loaded.addresses_.push_back(
        (i < tensors.size() ? tensors[i] : loaded.workspaces_.back()).address());
    loaded.sizes_.push_back(bytes);
  }
  const bool isHost = std::string_view(device.info().language) == "cpp";
  for (const PlanStep& step : launch.steps) {
    if (step.entry.empty()) {
      loaded.steps_.push_back(
          {.clear = loaded.addresses_[step.cleared], .clear_bytes = loaded.sizes_[step.cleared]});
      continue;
    }
    const TsKernel* kernel = TS_TRY(loaded.loadKernel(step, from));
    loaded.steps_.push_back(
        {kernel, step.blocks, step.threads, isHost ? step.hostScratchBytes : step.sharedBytes});
  }
  return loaded;
}

Result<const TsKernel*> LoadedLaunch::loadKernel(const PlanStep& step, const Code& from) {
  std::vector<const char*> defines;
  for (const std::string& define : launch_->defines) defines.push_back(define.c_str());
  TsCode code{.entry = (from.wrapper.empty() ? step.entry : from.wrapper).c_str(),
              .defines = defines.data(),
              .define_count = defines.size(),
              .architecture = from.architecture,
              .parameters = step.parameters < 0 ? addresses_.size() : step.parameters};
  if (launch_->programs.empty()) return device_->load(code);
  if (from.source != nullptr) {
    const std::filesystem::path path = TS_TRY(fileWith(*from.source));
    code.path = path.c_str();
    const TsKernel* kernel = TS_TRY(device_->load(code));
    log_ += device_->compileLog(kernel);
    return kernel;
  }
  Result<const TsKernel*> kernel;
  for (const std::string& program : launch_->programs) {
    const std::filesystem::path path = device_->codeFor(program);
    code.path = path.c_str();
    std::error_code absent;
    kernel = std::filesystem::exists(path, absent)
                 ? device_->load(code)
                 : fail(Errc::Unsupported, "this device has no kernel for {}", program);
    if (kernel) {
      log_ += device_->compileLog(*kernel);
      break;
    }
    log_ += Message("{} is not used: {}\n", program, kernel.error().message).text();
  }
  return kernel;
}

TsWork LoadedLaunch::work(bool isTimed, bool coldCache) const {
  return {steps_.data(),          steps_.size(),     addresses_.data(),
          sizes_.data(),          addresses_.size(), launch_->tiling.data(),
          launch_->tiling.size(), isTimed ? 1 : 0,   coldCache ? 1 : 0};
}

Status LoadedLaunch::run() const {
  TS_TRY(device_->run(work(false, false)));
  return {};
}

Status LoadedLaunch::checkWorkspaces() const {
  for (const DeviceTensor& workspace : workspaces_) TS_TRY(workspace.checkMargins());
  return {};
}

Result<double> LoadedLaunch::time(bool coldCache) const {
  return device_->run(work(true, coldCache));
}

}  // namespace tilescope
