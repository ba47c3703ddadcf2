#pragma once

// A fake CANN. A call that breaks CANN's rules aborts the process. The environment sets it up:
//
//   FAKE_CANN_SOC      the chip; Ascend910B1 by default, and `null` for none
//   FAKE_CANN_DEVICES  how many; 1 by default
//   FAKE_CANN_VERSION  9.1.0 by default
//   FAKE_CANN_FAIL     FUNCTION:CODE fails every call, and FUNCTION:CODE:N the Nth
//   FAKE_CANN_NO_SIMT  if set, aclrtc refuses SIMT code
//   FAKE_CANN_CUBE_MAGIC  the one magic number that a cube kernel loads with, in hexadecimal
//   FAKE_CANN_TRACE    a file that gets the name of each call
//
// Its clock is made up: a kernel takes kKernelUs, and a memset a nanosecond for each byte.

#include <functional>
#include <string>
#include <vector>

#include "base/backend_abi.h"

#define FAKE_API extern "C" TS_EXPORT
#define FAKE_ENTER() \
  if (const int injected = fake_cann::enter(__func__)) return injected

namespace fake_cann {

using Handle = void*;

inline constexpr double kKernelUs = 7;

/// Returns the error that this call is to fail with, or 0.
TS_EXPORT int enter(const char* function);
TS_EXPORT void require(bool holds, const char* rule);
/// Returns `code`, and keeps `text` for aclGetRecentErrMsg.
TS_EXPORT int failWith(int code, const std::string& text);
TS_EXPORT std::string setting(const char* name, const char* usual);
TS_EXPORT int64_t architecture();

/// `task` runs at the next synchronisation, and returns an error or 0.
TS_EXPORT void enqueue(Handle stream, double microseconds, std::function<int()> task);
TS_EXPORT bool isIdle();
TS_EXPORT bool isDeviceMemory(const void* address, int64_t bytes);

struct Tensor {
  std::vector<int64_t> shape;
  int type;
  void* data;
  /// Whether its last two axes are swapped in memory.
  bool isTransposed;
};
using Integers = std::vector<int64_t>;
using TensorList = std::vector<Tensor*>;

}  // namespace fake_cann
