#include "worker/device.h"

#include <dlfcn.h>

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr std::string_view kPluginPrefix = "plugin_";

/// Plug-ins stay loaded: vendors' runtimes do not survive being unloaded.
Result<const TsBackend*> loadBackend(const std::filesystem::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "tilescope_backend") : nullptr;
  if (entry == nullptr) return fail("device_failed", "{}", dlerror());
  const TsBackend* backend = reinterpret_cast<decltype(&tilescope_backend)>(entry)();
  if (backend->abi_version != TS_BACKEND_ABI_VERSION) {
    return fail("device_failed", "{} has interface version {}, but this worker needs {}",
                file.string(), backend->abi_version, TS_BACKEND_ABI_VERSION);
  }
  return backend;
}

}  // namespace

std::vector<std::string> Device::kindsIn(const std::filesystem::path& folder) {
  std::vector<std::string> kinds;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
    const std::string stem = file.path().stem();
    if (stem.starts_with(kPluginPrefix) && file.path().extension() == ".so") {
      kinds.push_back(stem.substr(kPluginPrefix.size()));
    }
  }
  std::ranges::sort(kinds);
  return kinds;
}

Result<std::unique_ptr<Device>> Device::open(const std::filesystem::path& folder,
                                             std::string_view name) {
  const auto parts = splitAt(name, ":");
  const std::string kind(parts.front());
  const int64_t index = parts.size() == 1 ? 0 : parseInteger(parts[1]).value_or(-1);
  const auto kinds = kindsIn(folder);
  if (parts.size() > 2 || index < 0 || index > INT32_MAX || std::ranges::count(kinds, kind) == 0) {
    return fail("unknown_device", "there is no device '{}'; the devices are: {}", name,
                join(kinds, ", "));
  }
  std::unique_ptr<Device> device(new Device);
  device->folder_ = folder;
  device->kind_ = kind;
  device->backend_ = TS_TRY(loadBackend(folder / (std::string(kPluginPrefix) + kind + ".so")));
  TS_TRY(device->check(device->backend_->open(static_cast<int32_t>(index), &device->device_)));
  device->backend_->describe(device->device_, &device->info_);
  return device;
}

Device::~Device() {
  if (device_ != nullptr) backend_->close(device_);
}

std::filesystem::path Device::codeFor(std::string_view op) const {
  return folder_ / (kind_ + "_" + std::string(op) + ".so");
}

Result<const TsKernel*> Device::load(const std::filesystem::path& code, const std::string& entry) {
  const TsKernel* kernel = nullptr;
  TS_TRY(check(backend_->load(device_, code.c_str(), entry.c_str(), &kernel)));
  return kernel;
}

Result<Device::Memory> Device::upload(std::span<const std::byte> bytes) {
  void* address = nullptr;
  TS_TRY(check(backend_->allocate(device_, bytes.size(), &address)));
  Memory memory(address, [this](void* held) { backend_->release(device_, held); });
  TS_TRY(check(backend_->copy_in(device_, address, bytes.data(), bytes.size())));
  return memory;
}

Status Device::download(const Memory& memory, std::span<std::byte> bytes) {
  return check(backend_->copy_out(device_, bytes.data(), memory.get(), bytes.size()));
}

Result<double> Device::run(const TsWork& work) {
  double microseconds = 0;
  TS_TRY(check(backend_->run(device_, &work, &microseconds)));
  return microseconds;
}

Status Device::check(TsStatus status) const {
  if (status == TS_OK) return {};
  return fail(status == TS_UNSUPPORTED ? "unsupported" : "device_failed", "{}",
              backend_->last_error());
}

}  // namespace tilescope
