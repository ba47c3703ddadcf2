#include "cuda/driver.h"

#include <algorithm>
#include <array>

namespace tilescope::cuda {
namespace {

constexpr int kOutOfMemory = 2;
constexpr int kStubLibrary = 34;
constexpr int kNoDevice = 100;
constexpr int kOutOfResources = 701;
constexpr int kLaunchTimeout = 702;
constexpr int kDriverMismatch = 803;

/// After one of these, every call in the process fails.
bool isSticky(int code) {
  constexpr std::array kCodes = {214, 226, 700, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911};
  return std::ranges::count(kCodes, code) > 0;
}

Message remedyFor(int code) {
  switch (code) {
    case kOutOfMemory: return "; try a smaller workload";
    case kStubLibrary: return "; take the toolkit's stubs folder out of LD_LIBRARY_PATH";
    case kNoDevice: return "; see what nvidia-smi and CUDA_VISIBLE_DEVICES say";
    case kOutOfResources: return "; try fewer threads";
    case kDriverMismatch: return "; restart the machine after a driver update";
    default: return {};
  }
}

Result<Driver> load() {
  const auto library = Library::open("libcuda.so.1");
  if (!library) {
    return fail(Errc::NoDevice, "there is no NVIDIA driver here: {}", library.error().message);
  }
  Driver d;
  const Status bound = bindAll(
      *library, d.init, d.version, d.errorText, d.deviceCount, d.deviceAt, d.deviceName,
      d.deviceUuid, d.attribute, d.retainContext, d.releaseContext, d.setContext, d.synchronise,
      d.loadModule, d.functionOf, d.setFunctionAttribute, d.allocate, d.release, d.allocateOnHost,
      d.deviceAddressOf, d.copyIn, d.copyOut, d.fill, d.createStream, d.waitForValue, d.createEvent,
      d.recordEvent, d.elapsedMilliseconds, d.launch);
  if (!bound)
    return fail(Errc::NoDevice, "{}; a driver for CUDA 12 is needed", bound.error().message);
  d.isMock = library->find("tilescope_mock_device") != nullptr;
  TS_TRY(d.call(d.init, 0U));
  return d;
}

}  // namespace

const Result<Driver>& Driver::get() {
  static const Result<Driver> kDriver = load();
  return kDriver;
}

Status Driver::check(const char* function, int code) const {
  if (code == 0) return {};
  const char* text = nullptr;
  errorText.address(code, &text);
  return fail(code == kLaunchTimeout ? Errc::Timeout
              : isSticky(code)       ? Errc::DeviceFault
                                     : Errc::DeviceFailed,
              "{} failed with {}: {}{}", function, code, text != nullptr ? text : "",
              remedyFor(code));
}

}  // namespace tilescope::cuda
