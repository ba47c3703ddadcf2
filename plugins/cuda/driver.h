#pragma once

// CUDA's driver, loaded when it is first needed. The build needs none of its headers.

#include "common/library.h"

namespace tilescope::cuda {

using Handle = void*;

struct Driver {
  /// Loads and initialises it, once. The error says which step failed.
  static const Result<Driver>& get();

  /// The code of a failure is `DeviceFault` or `timeout` if the context cannot be used again.
  template <typename Signature, typename... Arguments>
  Status call(const Function<Signature>& function, Arguments... arguments) const {
    return check(function.name, function.address(arguments...));
  }
  Status check(const char* function, int code) const;

  /// A stand-in for tests says so, and its times are then never taken for measurements.
  bool isMock = false;

  // A device address is 64 bits wide, as a pointer is.
  Function<int(unsigned)> init{"cuInit"};
  Function<int(int*)> version{"cuDriverGetVersion"};
  Function<int(int, const char**)> errorText{"cuGetErrorString"};
  Function<int(int*)> deviceCount{"cuDeviceGetCount"};
  Function<int(int*, int)> deviceAt{"cuDeviceGet"};
  Function<int(char*, int, int)> deviceName{"cuDeviceGetName"};
  Function<int(uint8_t*, int)> deviceUuid{"cuDeviceGetUuid_v2"};
  Function<int(int*, int, int)> attribute{"cuDeviceGetAttribute"};
  Function<int(Handle*, int)> retainContext{"cuDevicePrimaryCtxRetain"};
  Function<int(int)> releaseContext{"cuDevicePrimaryCtxRelease_v2"};
  Function<int(Handle)> setContext{"cuCtxSetCurrent"};
  Function<int()> synchronise{"cuCtxSynchronize"};
  Function<int(Handle*, const void*)> loadModule{"cuModuleLoadData"};
  Function<int(Handle*, Handle, const char*)> functionOf{"cuModuleGetFunction"};
  Function<int(Handle, int, int)> setFunctionAttribute{"cuFuncSetAttribute"};
  Function<int(void**, size_t)> allocate{"cuMemAlloc_v2"};
  Function<int(void*)> release{"cuMemFree_v2"};
  Function<int(void**, size_t, unsigned)> allocateOnHost{"cuMemHostAlloc"};
  Function<int(void**, void*, unsigned)> deviceAddressOf{"cuMemHostGetDevicePointer_v2"};
  Function<int(void*, const void*, size_t)> copyIn{"cuMemcpyHtoD_v2"};
  Function<int(void*, const void*, size_t)> copyOut{"cuMemcpyDtoH_v2"};
  Function<int(void*, unsigned char, size_t, Handle)> fill{"cuMemsetD8Async"};
  Function<int(Handle*, unsigned)> createStream{"cuStreamCreate"};
  Function<int(Handle, void*, uint32_t, unsigned)> waitForValue{"cuStreamWaitValue32_v2"};
  Function<int(Handle*, unsigned)> createEvent{"cuEventCreate"};
  Function<int(Handle, Handle)> recordEvent{"cuEventRecord"};
  Function<int(float*, Handle, Handle)> elapsedMilliseconds{"cuEventElapsedTime"};
  Function<int(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
               void**, void**)>
      launch{"cuLaunchKernel"};
};

}  // namespace tilescope::cuda
