#include "worker/device.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/hash.h"
#include "base/text.h"

namespace tilescope {

Result<std::unique_ptr<Device>> Device::open(const Plugins& plugins, std::string_view name,
                                             SendLine send) {
  const auto parts = splitAt(name, ":");
  const std::string kind(parts.front());
  const int64_t index = parts.size() == 1 ? 0 : parseInteger(parts[1]).value_or(-1);
  const auto kinds = plugins.kinds();
  if (parts.size() > 2 || index < 0 || index > INT32_MAX || std::ranges::count(kinds, kind) == 0) {
    return fail(Errc::UnknownDevice, "there is no device '{}'{}", name, suggestionFor(kind, kinds));
  }
  std::unique_ptr<Device> device(new Device);
  device->folder_ = plugins.fileOf(kind).parent_path();
  device->kind_ = kind;
  device->send_ = std::move(send);
  const Plugin plugin = TS_TRY(plugins.load(kind));
  device->backend_ = plugin.backend;
  device->extensions_ = plugin.extensions;
  if (device->backend_->count == nullptr && index != 0) {
    return fail(Errc::UnknownDevice, "there is no device '{}', only {}", name, kind);
  }
  TS_TRY(device->check(device->backend_->open(static_cast<int32_t>(index), &device->device_)));
  TsDeviceInfo& info = device->info_;
  device->backend_->describe(device->device_, &info);
  for (const char** text :
       {&info.model, &info.driver, &info.toolchain, &info.language, &info.code_suffix}) {
    if (*text == nullptr) *text = "";
  }
  return device;
}

Device::~Device() {
  if (device_ != nullptr && !isSpent_) backend_->close(device_);
}

bool Device::checksAccesses() const {
  if (extensions_.checks_accesses != nullptr) return extensions_.checks_accesses(device_) != 0;
  return backend_->core_counts != nullptr;
}

std::filesystem::path Device::codeFor(const std::string& program) const {
  return folder_ / (kind_ + "_" + program + info_.code_suffix);
}

std::string Device::hashKernels(const std::string& op) const {
  std::set<std::string> hashes;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder_, absent)) {
    if (file.path().filename().string().starts_with(kind_ + "_" + op)) {
      hashes.insert(hashFile(file).value_or(""));
    }
  }
  return hashOf(join(std::vector(hashes.begin(), hashes.end()), ""));
}

Result<const TsKernel*> Device::load(const TsCode& code) {
  const ClockPause compiling(send_);
  const TsKernel* kernel = nullptr;
  TS_TRY(check(backend_->load(device_, &code, &kernel)));
  return kernel;
}

std::string Device::compileLog(const TsKernel* kernel) const {
  return backend_->compile_log != nullptr ? backend_->compile_log(kernel) : "";
}

Result<Device::Memory> Device::allocate(size_t bytes) {
  void* address = nullptr;
  TS_TRY(check(backend_->allocate(device_, bytes, &address)));
  return Memory(address, [this](void* held) {
    if (!isSpent_) backend_->release(device_, held);
  });
}

Status Device::upload(const Memory& memory, std::span<const std::byte> bytes) {
  if (bytes.empty()) return {};
  return check(backend_->copy_in(device_, memory.get(), bytes.data(), bytes.size()));
}

Status Device::download(const Memory& memory, std::span<std::byte> bytes) {
  if (bytes.empty()) return {};
  return check(backend_->copy_out(device_, bytes.data(), memory.get(), bytes.size()));
}

Result<double> Device::run(const TsWork& work) {
  double microseconds = 0;
  TS_TRY(check(backend_->run(device_, &work, &microseconds)));
  return microseconds;
}

std::span<const TsCoreCounts> Device::coreCounts() const {
  if (backend_->core_counts == nullptr) return {};
  size_t cores = 0;
  const TsCoreCounts* counts = backend_->core_counts(device_, &cores);
  return {counts, cores};
}

void Device::setSocCores(int64_t cores) {
  if (extensions_.set_soc_cores != nullptr && cores > 0) extensions_.set_soc_cores(device_, cores);
}

std::string Device::runWarnings() const {
  return extensions_.run_warnings != nullptr ? extensions_.run_warnings(device_) : "";
}

std::string Device::runOutput() const {
  return extensions_.run_output != nullptr ? extensions_.run_output(device_) : "";
}

void Device::addEstimate(const timeline::Conditions& conditions, Outcome& outcome) const {
  if (extensions_.estimate == nullptr) return;
  const Json answer = Json::parse(extensions_.estimate(device_, compactJson(conditions).c_str()));
  if (answer.contains("estimate")) outcome.estimate = answer["estimate"].get<timeline::Estimate>();
  if (answer.contains("timeline"))
    outcome.timeline =
        std::make_shared<const timeline::Timeline>(answer["timeline"].get<timeline::Timeline>());
}

Result<CodeVerdict> Device::checkCode(const TsCode& code) {
  if (extensions_.check_code == nullptr)
    return fail(Errc::Unsupported, "{} cannot compile a kernel without loading it", kind_);
  const ClockPause compiling(send_);
  const char* missing = "";
  const Status compiled = check(extensions_.check_code(device_, &code, &missing));
  CodeVerdict verdict{compiled ? "" : compiled.error().message.text()};
  for (const std::string_view name : splitAt(missing, " ")) {
    if (!name.empty()) verdict.missing.emplace_back(name);
  }
  return verdict;
}

Status Device::check(TsStatus status) {
  if (status == TS_OK) return {};
  isSpent_ |= status == TS_FAULT || status == TS_TIMEOUT;
  const Errc code = status == TS_UNSUPPORTED ? Errc::Unsupported
                    : status == TS_TIMEOUT   ? Errc::Timeout
                    : status == TS_FAULT     ? Errc::DeviceFault
                                             : Errc::DeviceFailed;
  return fail(code, "{}", backend_->last_error());
}

}  // namespace tilescope
