// A small GPU that runs each launch at once, on the host. It aborts on a call that would hang or
// mislead on a real one.
//
//   FAKE_CUDA_FAIL=FUNCTION:CODE   that function fails
//   FAKE_CUDA_LOG=FILE             the calls on the stream are appended to it

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <map>

#include "base/arithmetic.h"
#include "base/backend_abi.h"
#include "fake_cuda/threads.h"

namespace {

constexpr int kInvalidValue = 1;
constexpr int kNotFound = 500;
constexpr int kLaunchFailed = 719;
constexpr size_t kPage = 4096;

struct Function {
  fake_cuda::Entry entry;
  unsigned mostSharedBytes = 48 << 10;
};

bool hasContext = false;
const uint32_t* awaited = nullptr;
uint32_t awaitedValue = 0;
int stickyError = 0;
std::map<void*, size_t> allocations;

void require(bool holds, const char* rule) {
  if (holds) return;
  std::cerr << "fake CUDA: " << rule << '\n';
  std::abort();
}

int failureOf(const std::string& function) {
  const char* setting = std::getenv("FAKE_CUDA_FAIL");
  const bool fails = setting != nullptr && std::string_view(setting).starts_with(function + ":");
  return fails ? std::stoi(setting + function.size() + 1) : stickyError;
}

int blocking(const char* function) {
  require(hasContext, "there is no context");
  require(awaited == nullptr || *awaited == awaitedValue, "this waits for a stream that is held");
  awaited = nullptr;
  return failureOf(function);
}

int queued(const std::string& what) {
  require(hasContext, "there is no context");
  const bool isHeld = awaited != nullptr && *awaited != awaitedValue;
  if (const char* log = std::getenv("FAKE_CUDA_LOG")) {
    std::ofstream(log, std::ios::app) << what << (isHeld ? " held" : "") << '\n';
  }
  return stickyError;
}

template <typename T>
int give(T* to, T value) {
  *to = value;
  return 0;
}

size_t mappedBytes(size_t bytes) { return tilescope::alignUp(bytes, kPage) + kPage; }

}  // namespace

extern "C" {

TS_EXPORT int tilescope_mock_device() { return 1; }
TS_EXPORT int cuInit(unsigned /*flags*/) { return failureOf("cuInit"); }
TS_EXPORT int cuDriverGetVersion(int* version) { return give(version, 12040); }
TS_EXPORT int cuGetErrorString(int /*code*/, const char** text) {
  return give(text, +"fake error");
}
TS_EXPORT int cuDeviceGetCount(int* count) { return give(count, 1); }
TS_EXPORT int cuDeviceGet(int* device, int index) { return give(device, index); }

TS_EXPORT int cuDeviceGetName(char* name, int bytes, int /*device*/) {
  std::strncpy(name, "Fake GPU", bytes);
  return 0;
}

/// Its own in each process, so that tests do not wait for each other's lock.
TS_EXPORT int cuDeviceGetUuid_v2(uint8_t* uuid, int /*device*/) {
  return give(uuid, static_cast<uint8_t>(getpid() % 16));
}

TS_EXPORT int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  const std::map<int, int> figures = {{16, 5}, {38, 4096}, {75, 9}, {76, 0}, {97, 232'448}};
  return give(value, figures.at(attribute));
}

TS_EXPORT int cuDevicePrimaryCtxRetain(void** context, int /*device*/) {
  return give<void*>(context, &hasContext);
}
TS_EXPORT int cuDevicePrimaryCtxRelease_v2(int /*device*/) { return give(&hasContext, false); }
TS_EXPORT int cuCtxSetCurrent(void* context) { return give(&hasContext, context != nullptr); }
TS_EXPORT int cuCtxSynchronize() { return blocking("cuCtxSynchronize"); }

TS_EXPORT int cuModuleLoadData(void** module, const char* image) {
  *module = dlopen(image, RTLD_NOW);
  return *module != nullptr ? blocking("cuModuleLoadData") : kInvalidValue;
}

TS_EXPORT int cuModuleGetFunction(Function** function, void* module, const char* name) {
  static std::map<void*, Function> functions;
  void* entry = dlsym(module, (std::string("fake_") + name).c_str());
  if (entry == nullptr) return kNotFound;
  return give(function, &(functions[entry] = {reinterpret_cast<fake_cuda::Entry>(entry)}));
}

TS_EXPORT int cuFuncSetAttribute(Function* function, int attribute, int bytes) {
  require(attribute == 8, "unknown attribute");
  return give<unsigned>(&function->mostSharedBytes, bytes);
}

/// It ends as near a forbidden page as its alignment allows, so that an overrun crashes.
TS_EXPORT int cuMemAlloc_v2(void** memory, size_t bytes) {
  if (const int code = blocking("cuMemAlloc_v2"); code != 0 || bytes == 0) {
    return code != 0 ? code : kInvalidValue;
  }
  auto* start = static_cast<char*>(mmap(nullptr, mappedBytes(bytes), PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  char* guard = start + mappedBytes(bytes) - kPage;
  mprotect(guard, kPage, PROT_NONE);
  allocations[*memory = guard - tilescope::alignUp(bytes, 16)] = bytes;
  std::memset(*memory, 0xfd, bytes);
  return 0;
}

TS_EXPORT int cuMemFree_v2(char* memory) {
  require(allocations.contains(memory), "this was not allocated");
  munmap(memory - reinterpret_cast<uintptr_t>(memory) % kPage, mappedBytes(allocations[memory]));
  allocations.erase(memory);
  return blocking("cuMemFree_v2");
}

TS_EXPORT int cuMemHostAlloc(void** memory, size_t bytes, unsigned flags) {
  static uint32_t word = 77;
  require(flags == 2 && bytes == sizeof word, "only one mapped word is known");
  return give<void*>(memory, &word);
}

TS_EXPORT int cuMemHostGetDevicePointer_v2(void** address, void* host, unsigned /*flags*/) {
  return give(address, host);
}

TS_EXPORT int cuMemcpyHtoD_v2(void* to, const void* from, size_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
  return blocking("cuMemcpyHtoD_v2");
}

TS_EXPORT int cuMemcpyDtoH_v2(void* to, const void* from, size_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
  return blocking("cuMemcpyDtoH_v2");
}

TS_EXPORT int cuMemsetD8Async(void* to, unsigned char value, size_t bytes, void* /*stream*/) {
  std::memset(to, value, bytes);
  return queued("fill " + std::to_string(bytes));
}

TS_EXPORT int cuStreamCreate(void** stream, unsigned /*flags*/) {
  return give<void*>(stream, &awaitedValue);
}

TS_EXPORT int cuStreamWaitValue32_v2(void* /*stream*/, const uint32_t* address, uint32_t value,
                                     unsigned flags) {
  require(flags == 1, "only waiting for equality is known");
  awaited = address;
  awaitedValue = value;
  return stickyError;
}

TS_EXPORT int cuEventCreate(void** event, unsigned /*flags*/) {
  return give<void*>(event, &stickyError);
}
TS_EXPORT int cuEventRecord(void* /*event*/, void* /*stream*/) { return queued("event"); }
TS_EXPORT int cuEventElapsedTime(float* milliseconds, void* /*start*/, void* /*stop*/) {
  return give(milliseconds, 0.25F);
}

TS_EXPORT int cuLaunchKernel(Function* function, unsigned blocks, unsigned /*y*/, unsigned /*z*/,
                             unsigned threads, unsigned /*threadsY*/, unsigned /*threadsZ*/,
                             unsigned sharedBytes, void* /*stream*/, void** parameters,
                             void** /*extra*/) {
  if (blocks == 0 || threads == 0 || threads > 1024 || sharedBytes > function->mostSharedBytes) {
    return kInvalidValue;
  }
  if (const int code = failureOf("cuLaunchKernel"); code != 0) return code;
  const int code = queued("launch");
  if (!fake_cuda::launch(function->entry, blocks, threads, sharedBytes, parameters)) {
    stickyError = kLaunchFailed;
  }
  return code;
}
}
