#pragma once

// CANN's runtime, found and loaded when it is first needed. The build needs none of its headers.

#include <optional>

#include "base/data_type.h"
#include "common/library.h"

namespace tilescope::ascend {

using Handle = void*;

/// Load options and launch attributes alike.
struct Option {
  int32_t id;
  uint32_t value[4];
};
struct Options {
  Option* items;
  size_t count;
};

// CANN's constants.
inline constexpr int kHugePagesFirst = 0;
inline constexpr int kHostToDevice = 1;
inline constexpr int kDeviceToHost = 2;
inline constexpr int kPlainFormat = 2;

/// ACL's number for a type.
std::optional<int> aclNumberOf(DataType type);
/// Undefined for a number that has no entry.
DataType aclDataType(int number);

struct Cann {
  /// Loads and initialises it, once. The error says which step failed.
  static const Result<Cann>& get();

  /// From $ASCEND_HOME_PATH/lib64, or else by its name alone; the first of `names` that opens.
  static Result<Library> openLibrary(std::initializer_list<const char*> names);
  /// Empty if set_env.sh was not sourced.
  static std::filesystem::path home();

  /// A failure has CANN's own text and a remedy. Its code is `DeviceFault` or `timeout` if the
  /// device cannot be used again.
  template <typename Signature, typename... Arguments>
  Status call(const Function<Signature>& function, Arguments... arguments) const {
    return check(function.name, function.address(arguments...));
  }
  Status check(const char* function, int code) const;

  bool isAtLeast(int64_t major, int64_t minor) const;

  std::string version;
  /// False before 8.5, which lacks the calls that load and launch our own kernels.
  bool launchesKernels = false;
  /// A stand-in for tests says so, and its times are then never taken for measurements.
  bool isMock = false;
  /// After a 507xxx error no call is safe, not even one that frees something.
  mutable bool hasFaulted = false;

  Function<int(const char*)> init{"aclInit"};
  Function<int()> finalize{"aclFinalize"};
  Function<const char*()> recentError{"aclGetRecentErrMsg"};
  /// Gives and clears the thread's last error. Null in a runtime that lacks it.
  Function<int(int)> lastError{"aclrtGetLastError"};
  /// Like `deviceInfo`, null before 8.5.
  Function<int(char*, char*)> versionOf{"aclsysGetVersionStr"};
  Function<int(uint32_t*)> deviceCount{"aclrtGetDeviceCount"};
  Function<int(int32_t)> setDevice{"aclrtSetDevice"};
  Function<int(int32_t)> resetDevice{"aclrtResetDevice"};
  Function<const char*()> socName{"aclrtGetSocName"};
  Function<int(uint32_t, int, int64_t*)> deviceInfo{"aclrtGetDeviceInfo"};
  Function<int(Handle*)> createStream{"aclrtCreateStream"};
  Function<int(Handle, int32_t)> synchronise{"aclrtSynchronizeStreamWithTimeout"};
  Function<int(Handle)> destroyStream{"aclrtDestroyStream"};
  Function<int(void**, size_t, int)> allocate{"aclrtMalloc"};
  Function<int(void*)> release{"aclrtFree"};
  Function<int(void*, size_t, const void*, size_t, int)> copy{"aclrtMemcpy"};
  Function<int(void*, size_t, int32_t, size_t, Handle)> setAsync{"aclrtMemsetAsync"};
  Function<int(Handle*, uint32_t)> createEvent{"aclrtCreateEventExWithFlag"};
  Function<int(Handle, Handle)> recordEvent{"aclrtRecordEvent"};
  Function<int(float*, Handle, Handle)> elapsedMs{"aclrtEventElapsedTime"};
  Function<int(Handle)> destroyEvent{"aclrtDestroyEvent"};
  Function<int(const void*, size_t, const Options*, Handle*)> loadBinary{"aclrtBinaryLoadFromData"};
  Function<int(Handle, const char*, Handle*)> findFunction{"aclrtBinaryGetFunction"};
  Function<int(Handle)> unloadBinary{"aclrtBinaryUnLoad"};
  Function<int(Handle, Handle*)> beginArguments{"aclrtKernelArgsInit"};
  Function<int(Handle, void*, size_t, Handle*)> appendArgument{"aclrtKernelArgsAppend"};
  Function<int(Handle)> endArguments{"aclrtKernelArgsFinalize"};
  Function<int(Handle, uint32_t, Handle, Options*, Handle, void*)> launch{
      "aclrtLaunchKernelWithConfig"};
};

}  // namespace tilescope::ascend
