// The emulator's speed. Exits with 1 if a target is missed.
// An argument is the `tilescope` of release 0.2.0, beside which a small kernel is then run.

#include "ascend_emu/emulator.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/subprocess.h"
#include "common/host_compiler.h"
#include "soc/soc.h"
#include "support/files.h"
#include "timing.h"

namespace tilescope {
namespace {

constexpr int64_t kLargeCount = 1 << 24;

constexpr const char* kAddSource = R"(
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void add(GM_ADDR a, GM_ADDR b, GM_ADDR sum, GM_ADDR tiling) {
  constexpr int kTile = 4096;
  const int64_t share = *(__gm__ int64_t*)tiling / GetBlockNum(), first = share * GetBlockIdx();
  GlobalTensor<float> x, y, z;
  x.SetGlobalBuffer((__gm__ float*)a + first);
  y.SetGlobalBuffer((__gm__ float*)b + first);
  z.SetGlobalBuffer((__gm__ float*)sum + first);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> left, right;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(left, 2, 4 * kTile);
  pipe.InitBuffer(right, 2, 4 * kTile);
  pipe.InitBuffer(out, 2, 4 * kTile);
  for (int64_t at = 0; at < share; at += kTile) {
    auto p = left.AllocTensor<float>(), q = right.AllocTensor<float>(), r = out.AllocTensor<float>();
    DataCopy(p, x[at], kTile);
    DataCopy(q, y[at], kTile);
    left.EnQue(p);
    right.EnQue(q);
    Add(r, left.DeQue<float>(), right.DeQue<float>(), kTile);
    left.FreeTensor(p);
    right.FreeTensor(q);
    out.EnQue(r);
    DataCopy(z[at], out.DeQue<float>(), kTile);
    out.FreeTensor(r);
  }
}
)";
constexpr const char* kAddManifest =
    "name = 'add'\nsources.ascend_c = 'add.asc'\ninputs = {x = 'elements', y = 'elements'}\n"
    "outputs.z = 'elements'\ntiling.count = 'elements'\nlaunch.blocks = 8\n";

bool addsQuickly() {
  std::vector<std::string> flags =
      emu::flagsFor(kArchitecture910B, programFolder() / "../lib/tilescope/ascend_emu");
  flags.emplace_back("-DTS_AUTO_SYNC=0");
  const auto program = must(
      emu::Program::find(must(Library::open(must(compileForHost(kAddSource, flags)).file)), "add"));
  emu::GlobalMemory memory;
  std::array<float*, 3> tensors{};
  for (float*& tensor : tensors)
    std::fill_n(tensor = static_cast<float*>(memory.allocate(4 * kLargeCount)), kLargeCount, 1.5F);
  int64_t count = kLargeCount;
  const std::array<void*, 4> arguments = {tensors[0], tensors[1], tensors[2], &count};
  const auto loop = [&] {
    for (int64_t i = 0; i < kLargeCount; ++i) tensors[2][i] = tensors[0][i] + tensors[1][i];
  };
  const auto emulate = [&] {
    emu::Report report;
    must(emu::launch(program, {kArchitecture910B, 32, 0}, arguments, memory, report));
  };
  return compareTimes("Add of 16 Mi floats with every check, over a plain loop", {loop, emulate},
                      50);
}

bool startsQuickly(const std::string& released) {
  const TempFolder folder;
  folder.write("add.asc", kAddSource);
  const std::string manifest = folder.write("add.toml", kAddManifest);
  int caches = 0;
  const auto run = [&](const std::string& program, bool isCached) {
    return [&, program, isCached] {
      const std::string home = folder / (isCached ? hashOf(program) : std::to_string(++caches));
      must(runTool({"env", "XDG_CACHE_HOME=" + home, "XDG_DATA_HOME=" + home, program, "run",
                    manifest, "--shape", "32768", "--soc", "Ascend910B1", "--device", "ascend_emu"},
                   Deadline::after(std::chrono::minutes(1))));
    };
  };
  const std::string own = programFolder() / "tilescope";
  const bool compiles = compareTimes("A small kernel, compiled and run, over 0.2.0",
                                     {run(released, false), run(own, false)}, 3);
  return compareTimes("The same from the cache, over 0.2.0", {run(released, true), run(own, true)},
                      1) &&
         compiles;
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  const bool adds = tilescope::addsQuickly();
  return (argc < 2 || tilescope::startsQuickly(argv[1])) && adds ? 0 : 1;
}
