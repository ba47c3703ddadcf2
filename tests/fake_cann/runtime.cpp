// libascendcl.so

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <list>
#include <set>
#include <thread>
#include <utility>

#include "ascend_emu/emulator.h"
#include "base/text.h"
#include "fake_cann/fake.h"
#include "soc/soc.h"

namespace fake_cann {
namespace {

using namespace tilescope;

struct Option {
  int32_t id;
  uint32_t value[4];
};
struct Options {
  Option* items;
  size_t count;
};

struct Binary {
  const void* given;
  std::string bytes;
  Library library;
  std::list<emu::Program> functions;
};

struct Device {
  std::set<Handle> streams;
  std::map<Handle, std::optional<double>> events;
  std::map<Handle, std::unique_ptr<Binary>> binaries;
  emu::GlobalMemory memory;
  std::vector<std::pair<double, std::function<int()>>> tasks;
  double clockUs = 0;
  bool hasFaulted = false;
};

struct State {
  enum { Fresh, Initialised, Finalised } phase = Fresh;
  std::thread::id thread;
  std::map<int32_t, Device> devices;
  int32_t current = -1;
  std::string error, lastErrorRead;
  int lastCode = 0;
  std::map<std::string, int64_t> calls;
  uintptr_t handles = 0;
  /// One for the thread, which the next aclrtKernelArgsInit overwrites.
  struct {
    Handle function = nullptr;
    std::vector<void*> values;
    enum { Open, Final, Launched } stage = Launched;
  } arguments;
};

/// Never destroyed, as a process may end at any point.
State& state() {
  static auto* const kState = new State;
  return *kState;
}

Device& device() {
  require(state().phase == State::Initialised, "aclInit comes first, and aclFinalize last");
  require(state().thread == std::this_thread::get_id(), "all calls come from one thread");
  require(state().current >= 0, "aclrtSetDevice comes before any work");
  Device& current = state().devices[state().current];
  require(!current.hasFaulted, "a device is not used after a 507xxx error");
  return current;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
Handle newHandle() { return reinterpret_cast<Handle>(++state().handles); }

int32_t deviceCount() { return std::stoi(setting("FAKE_CANN_DEVICES", "1")); }
std::string socName() { return setting("FAKE_CANN_SOC", "Ascend910B1"); }

void enqueueKernel(const emu::Program& program, uint32_t blocks, uint32_t ubBytes, Handle stream,
                   const std::vector<void*>& arguments) {
  require(blocks >= 1 && blocks <= 65535, "a launch has 1 to 65535 blocks");
  for (const void* argument : arguments)
    require(isDeviceMemory(argument, 0), "every parameter is a device address");
  enqueue(stream, kKernelUs, [=] {
    emu::Report report;
    const Status ran =
        emu::launch(program, {architecture(), blocks, ubBytes}, arguments, device().memory, report);
    return ran ? 0
               : failWith(ran.error().code == Errc::Hang ? 507046 : 507035,
                          ran.error().message.text());
  });
}

}  // namespace

void require(bool holds, const char* rule) {
  if (holds) return;
  std::cerr << "fake CANN: a rule is broken: " << rule << '\n';
  std::abort();
}

std::string setting(const char* name, const char* usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : usual;
}

int64_t architecture() { return findSoc(socName()).value_or(Soc()).architecture; }

int failWith(int code, const std::string& text) {
  state().error = text;
  return state().lastCode = code;
}

int enter(const char* function) {
  if (const std::string trace = setting("FAKE_CANN_TRACE", ""); !trace.empty()) {
    std::ofstream(trace, std::ios::app) << function << '\n';
  }
  // The text of an error must be read before the next call.
  state().error.clear();
  const int64_t call = ++state().calls[function];
  const std::string failure = setting("FAKE_CANN_FAIL", "");
  const auto parts = splitAt(failure, ":");
  if (parts[0] != function || (parts.size() > 2 && parseInteger(parts[2]) != call)) return 0;
  const auto code = static_cast<int>(parseInteger(parts[1]).value_or(1));
  if (code / 1000 == 507 && state().current >= 0) device().hasFaulted = true;
  return failWith(code, "E19999: the fake was told to fail");
}

void enqueue(Handle stream, double microseconds, std::function<int()> task) {
  require(device().streams.contains(stream), "work goes on a stream of the current device");
  device().tasks.emplace_back(microseconds, std::move(task));
}

bool isIdle() {
  return state().devices[state().current].tasks.empty() ||
         state().devices[state().current].hasFaulted;
}
bool isDeviceMemory(const void* address, int64_t bytes) {
  return device().memory.holds(address, bytes);
}

FAKE_API void tilescope_mock_device() {}

FAKE_API int aclInit(const char* config) {
  require(config == nullptr && state().phase == State::Fresh,
          "aclInit is called once, with no file");
  state().phase = State::Initialised;
  state().thread = std::this_thread::get_id();
  return enter(__func__);
}

FAKE_API int aclFinalize() {
  FAKE_ENTER();
  require(state().phase == State::Initialised && state().devices.empty(),
          "every device is reset before aclFinalize");
  state().phase = State::Finalised;
  return 0;
}

FAKE_API const char* aclGetRecentErrMsg() {
  state().lastErrorRead = std::exchange(state().error, "");
  return state().lastErrorRead.empty() ? nullptr : state().lastErrorRead.c_str();
}

FAKE_API int aclrtGetLastError(int level) {
  require(level == 0, "the last error is the thread's");
  return std::exchange(state().lastCode, 0);
}

FAKE_API int aclsysGetVersionStr(char* package, char* out) {
  FAKE_ENTER();
  require(std::string_view(package) == "runtime", "the version is the runtime's");
  std::strncpy(out, setting("FAKE_CANN_VERSION", "9.1.0").c_str(), 128);
  return 0;
}

FAKE_API int aclrtGetDeviceCount(uint32_t* count) {
  FAKE_ENTER();
  require(state().phase == State::Initialised, "aclInit comes first");
  *count = deviceCount();
  return 0;
}

FAKE_API int aclrtSetDevice(int32_t id) {
  FAKE_ENTER();
  if (id < 0 || id >= deviceCount()) return failWith(107001, "no such device");
  state().current = id;
  device();
  return 0;
}

FAKE_API int aclrtResetDevice(int32_t id) {
  FAKE_ENTER();
  require(state().devices.contains(id) && state().devices[id].streams.empty(),
          "streams are destroyed before the reset");
  state().devices.erase(id);
  if (state().current == id) state().current = -1;
  return 0;
}

FAKE_API const char* aclrtGetSocName() {
  static const std::string kName = socName();
  return kName == "null" ? nullptr : kName.c_str();
}

FAKE_API int aclrtGetDeviceInfo(uint32_t /*id*/, int attribute, int64_t* value) {
  FAKE_ENTER();
  if (attribute != 101 && attribute != 201 && attribute != 302)
    return failWith(207000, "no such attribute");
  // A small L2 keeps the tests quick.
  *value = attribute == 302 ? 1 << 16 : findSoc(socName()).value_or(Soc{.cores = 8}).cores;
  return 0;
}

FAKE_API int aclrtCreateStream(Handle* stream) {
  FAKE_ENTER();
  device().streams.insert(*stream = newHandle());
  return 0;
}

FAKE_API int aclrtSynchronizeStreamWithTimeout(Handle stream, int32_t milliseconds) {
  require(device().streams.contains(stream) && milliseconds > 0,
          "a wait is for a stream, and has a time-out");
  const auto tasks = std::exchange(device().tasks, {});
  FAKE_ENTER();
  for (const auto& [microseconds, task] : tasks) {
    device().clockUs += microseconds;
    if (const int code = task()) {
      device().hasFaulted = true;
      return code;
    }
  }
  return 0;
}

FAKE_API int aclrtDestroyStream(Handle stream) {
  FAKE_ENTER();
  Device& own = device();
  require(isIdle() && own.events.empty() && own.binaries.empty() && own.memory.isEmpty(),
          "events, binaries and memory go before the stream");
  require(own.streams.erase(stream) == 1, "a stream is destroyed once");
  return 0;
}

FAKE_API int aclrtMalloc(void** memory, size_t bytes, int policy) {
  FAKE_ENTER();
  if (bytes == 0 || policy != 0) return failWith(100000, "bad size or policy");
  *memory = device().memory.allocate(bytes);
  return *memory != nullptr ? 0 : failWith(207001, "out of memory");
}

FAKE_API int aclrtFree(void* memory) {
  FAKE_ENTER();
  require(isIdle() && device().memory.release(memory), "memory is freed once, after synchronising");
  return 0;
}

FAKE_API int aclrtMemcpy(void* to, size_t room, const void* from, size_t bytes, int kind) {
  FAKE_ENTER();
  require(isIdle(), "aclrtMemcpy does not wait for the stream");
  require(bytes <= room && (kind == 1 || kind == 2), "a copy has room and a kind");
  require(isDeviceMemory(kind == 1 ? to : from, bytes) && !isDeviceMemory(kind == 1 ? from : to, 1),
          "a copy goes the way of its kind");
  std::memcpy(to, from, bytes);
  return 0;
}

FAKE_API int aclrtMemsetAsync(void* memory, size_t room, int32_t value, size_t bytes,
                              Handle stream) {
  FAKE_ENTER();
  require(bytes > 0 && bytes <= room && isDeviceMemory(memory, bytes),
          "a memset stays in device memory");
  enqueue(stream, static_cast<double>(bytes) / 1000, [=] {
    std::memset(memory, value, bytes);
    return 0;
  });
  return 0;
}

FAKE_API int aclrtCreateEventExWithFlag(Handle* event, uint32_t flag) {
  FAKE_ENTER();
  require(flag == 8, "an event for timing has the flag ACL_EVENT_TIME_LINE");
  device().events[*event = newHandle()];
  return 0;
}

FAKE_API int aclrtRecordEvent(Handle event, Handle stream) {
  FAKE_ENTER();
  require(device().events.contains(event), "an event is created before it is recorded");
  device().events[event].reset();
  enqueue(stream, 0, [event] {
    device().events[event] = device().clockUs;
    return 0;
  });
  return 0;
}

FAKE_API int aclrtEventElapsedTime(float* milliseconds, Handle start, Handle end) {
  FAKE_ENTER();
  auto& events = device().events;
  require(events[start] && events[end], "times are read after synchronising");
  *milliseconds = static_cast<float>((*events[end] - *events[start]) / 1000);
  return 0;
}

FAKE_API int aclrtDestroyEvent(Handle event) {
  FAKE_ENTER();
  require(isIdle() && device().events.erase(event) == 1,
          "an event is destroyed once, after synchronising");
  return 0;
}

FAKE_API int aclrtBinaryLoadFromData(const void* data, size_t bytes, const Options* options,
                                     Handle* handle) {
  FAKE_ENTER();
  require(options != nullptr && options->count == 1, "a binary is loaded with a magic number");
  // It stays open, since a number that is used again would name the library of the first.
  const int file = memfd_create("binary", MFD_CLOEXEC);
  require(write(file, data, bytes) == static_cast<ssize_t>(bytes), "the binary can be written");
  const auto library = Library::open("/proc/self/fd/" + std::to_string(file));
  if (!library) return failWith(107000, "this is no binary");
  const auto isLoadedAs = [&](uint32_t magic) {
    const Option wanted{2, {magic, 0, 0, 0}};
    return std::memcmp(options->items, &wanted, 20) == 0;
  };
  if (emu::Program::find(*library, "ts_emu_attach")->kind == ts_emu::KernelKind::Vector) {
    require(isLoadedAs(0x41415246),
            "a vector kernel is loaded with the vector core's magic number");
  } else if (!isLoadedAs(std::stoul(setting("FAKE_CANN_CUBE_MAGIC", "43554245"), nullptr, 16))) {
    return failWith(107000, "the magic number is wrong");
  }
  device().binaries[*handle = newHandle()] = std::make_unique<Binary>(
      Binary{data, std::string(static_cast<const char*>(data), bytes), *library});
  return 0;
}

FAKE_API int aclrtBinaryGetFunction(Handle handle, const char* name, Handle* function) {
  FAKE_ENTER();
  Binary& binary = *device().binaries.at(handle);
  const auto program = emu::Program::find(binary.library, name);
  if (!program) return failWith(107000, program.error().message.text());
  *function = &binary.functions.emplace_back(*program);
  return 0;
}

FAKE_API int aclrtBinaryUnLoad(Handle handle) {
  FAKE_ENTER();
  const Binary& binary = *device().binaries.at(handle);
  require(isIdle() && device().events.empty(), "events go before binaries");
  require(std::memcmp(binary.given, binary.bytes.data(), binary.bytes.size()) == 0,
          "a binary's bytes are kept until it is unloaded");
  device().binaries.erase(handle);
  return 0;
}

FAKE_API int aclrtKernelArgsInit(Handle function, Handle* arguments) {
  FAKE_ENTER();
  auto& own = state().arguments;
  own = {function, {}, own.Open};
  *arguments = &own;
  return 0;
}

FAKE_API int aclrtKernelArgsAppend(Handle arguments, void* value, size_t bytes, Handle* parameter) {
  FAKE_ENTER();
  auto& own = state().arguments;
  require(arguments == &own && own.stage == own.Open && bytes == 8 && parameter != nullptr &&
              own.values.size() < 128,
          "up to 128 pointers are appended between ArgsInit and ArgsFinalize");
  own.values.push_back(*static_cast<void**>(value));
  return 0;
}

FAKE_API int aclrtKernelArgsFinalize(Handle arguments) {
  FAKE_ENTER();
  auto& own = state().arguments;
  require(arguments == &own && std::exchange(own.stage, own.Final) == own.Open,
          "ArgsFinalize follows ArgsInit");
  return 0;
}

FAKE_API int aclrtLaunchKernelWithConfig(Handle function, uint32_t blocks, Handle stream,
                                         Options* config, Handle arguments, void* reserved) {
  FAKE_ENTER();
  auto& own = state().arguments;
  require(arguments == &own && own.function == function &&
              std::exchange(own.stage, own.Launched) == own.Final && reserved == nullptr,
          "every launch has arguments of its own");
  require(config == nullptr ||
              (architecture() == kArchitecture950 && config->count == 1 && config->items->id == 2),
          "only the 950 takes a config, with its UB size");
  enqueueKernel(*static_cast<emu::Program*>(function), blocks,
                config != nullptr ? config->items->value[0] : 0, stream, own.values);
  return 0;
}

FAKE_API void fake_cann_launch(void (*attach)(ts_emu::Machine*), void* entry,
                               ts_emu::KernelKind kind, uint32_t blocks, uint32_t ubBytes,
                               Handle stream, void* const* arguments, size_t count) {
  if (enter(__func__) != 0) return;
  enqueueKernel({attach, entry, kind}, blocks, ubBytes, stream, {arguments, arguments + count});
}

}  // namespace fake_cann
