// libmsprofiler.so. Its raw data is one made-up task of a node named `y_node`.

#include <filesystem>
#include <fstream>
#include <utility>

#include "fake_cann/fake.h"

namespace fake_cann {
namespace {

enum class Phase { Closed, Open, Started, Stopped };
Phase phase = Phase::Closed;
std::filesystem::path rawFolder;

void advance(Phase from, Phase to) {
  require(std::exchange(phase, to) == from, "a profile is opened, started, stopped and finalised");
}

}  // namespace

FAKE_API int aclprofInit(const char* folder, size_t length) {
  FAKE_ENTER();
  advance(Phase::Closed, Phase::Open);
  rawFolder = std::filesystem::path(std::string(folder, length)) / "PROF_000001";
  return 0;
}

FAKE_API Handle aclprofCreateConfig(const uint32_t* /*devices*/, uint32_t count, int metrics,
                                    const void* events, uint64_t what) {
  require(count == 1 && metrics == 1 && events == nullptr && (what & 2) != 0,
          "a profile has the tasks and the pipes of one device");
  return &phase;
}

FAKE_API int aclprofStart(Handle /*config*/) {
  FAKE_ENTER();
  advance(Phase::Open, Phase::Started);
  return 0;
}

FAKE_API int aclprofStop(Handle /*config*/) {
  FAKE_ENTER();
  advance(Phase::Started, Phase::Stopped);
  return 0;
}

FAKE_API int aclprofDestroyConfig(Handle /*config*/) { return enter(__func__); }

FAKE_API int aclprofFinalize() {
  FAKE_ENTER();
  advance(Phase::Stopped, Phase::Closed);
  std::filesystem::create_directories(rawFolder);
  std::ofstream(rawFolder / "raw") << "1,1,1,y_node,Relu,AI_VECTOR_CORE,0," << kKernelUs << '\n';
  return 0;
}

}  // namespace fake_cann
