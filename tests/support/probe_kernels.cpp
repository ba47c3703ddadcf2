#include "support/probe_kernels.h"

#include "base/files.h"
#include "common/host_compiler.h"
#include "soc/soc.h"
#include "support/files.h"

namespace tilescope {
namespace {

constexpr const char* kProbeSource = R"(
#include "kernel_operator.h"
using namespace AscendC;
GlobalTensor<half> at(GM_ADDR address) {
  GlobalTensor<half> tensor;
  tensor.SetGlobalBuffer((__gm__ half*)address);
  return tensor;
}
struct AddProbe {
  int64_t elements, blocks, share, tile, buffers, gap, row, piece;
  int64_t usesScalars, peeks, bypassesL2, meets, addsAtomically, sharesInputs, rounds;
};
extern "C" __global__ __aicore__ void add(GM_ADDR a, GM_ADDR b, GM_ADDR sum, GM_ADDR tiling) {
  const AddProbe p = *(AddProbe*)tiling;
  GlobalTensor<half> x = at(a), y = at(b), z = at(sum);
  if (p.bypassesL2) x.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
  if (p.bypassesL2) y.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> left, right;
  TQue<TPosition::VECOUT, 1> out;
  TBuf<> gap;
  pipe.InitBuffer(left, p.buffers, 2 * p.tile);
  pipe.InitBuffer(gap, p.gap);
  pipe.InitBuffer(right, p.buffers, 2 * p.tile);
  pipe.InitBuffer(out, p.buffers, 2 * p.tile);
  const int64_t begin = GetBlockIdx() * p.share;
  const int64_t end = GetBlockIdx() + 1 == p.blocks ? p.elements : begin + p.share;
  if (p.addsAtomically) SetAtomicAdd<half>();
  for (int64_t first = begin; first < end; first += p.tile) {
    const int64_t count = end - first < p.tile ? end - first : p.tile;
    const int64_t row = p.row ? p.row : count, piece = p.piece ? p.piece : count;
    const DataCopyParams rows(count / row, row / 16, 0, 0);
    auto u = left.AllocTensor<half>(), v = right.AllocTensor<half>();
    DataCopy(u, x[p.sharesInputs ? first - begin : first], rows);
    left.EnQue(u);
    DataCopy(v, y[p.sharesInputs ? first - begin : first], rows);
    right.EnQue(v);
    u = left.DeQue<half>();
    v = right.DeQue<half>();
    auto w = out.AllocTensor<half>();
    for (int64_t i = 0; i < count && p.usesScalars; ++i) w.SetValue(i, (float)u.GetValue(i) + (float)v.GetValue(i));
    for (int64_t i = 0; i < count && !p.usesScalars; i += piece) {
      for (int64_t round = 0; round < p.rounds; ++round) Add(w[i], u[i], v[i], piece);
      if (p.peeks) w.GetValue(i);
    }
    left.FreeTensor(u);
    right.FreeTensor(v);
    out.EnQue(w);
    DataCopy(z[first], out.DeQue<half>(), count);
    out.FreeTensor(w);
    if (p.meets && first == begin) SyncAll();
  }
  SetAtomicNone();
}
struct CopyProbe {
  int64_t blocks, rows, columns, height, width;
};
extern "C" __global__ __aicore__ void copy(GM_ADDR a, GM_ADDR, GM_ADDR, GM_ADDR tiling) {
  const CopyProbe p = *(CopyProbe*)tiling;
  const LocalTensor<half> all(TPosition::VECIN, 0, 96 * 1024);
  int64_t used = 0;
  for (int64_t row = GetBlockIdx() * p.rows; row < (GetBlockIdx() + 1) * p.rows; row += p.height) {
    for (int64_t column = 0; column < p.columns; column += p.width, used += p.height * ((p.width + 15) / 16 * 16)) {
      const int64_t width = p.columns - column < p.width ? p.columns - column : p.width;
      const DataCopyExtParams rows(p.height, 2 * width, 2 * (p.columns - width), 0, 0);
      DataCopyPad(all[used], at(a)[row * p.columns + column], rows, DataCopyPadExtParams<half>());
    }
  }
}
)";

Library compileProbes() {
  const auto flags =
      emu::flagsFor(kArchitecture910B, programFolder() / "../lib/tilescope/ascend_emu");
  return must(Library::open(must(compileForHost(kProbeSource, flags)).file));
}

}  // namespace

ProbeKernels::ProbeKernels() : library_(compileProbes()) {}

emu::Report ProbeKernels::run(AddProbe probe, bool records) {
  if (probe.share == 0) probe.share = probe.elements / probe.blocks;
  return launch("add", probe.blocks, probe.elements, &probe, records);
}

emu::Report ProbeKernels::run(CopyProbe probe) {
  return launch("copy", probe.blocks, probe.blocks * probe.rows * probe.columns, &probe, true);
}

emu::Report ProbeKernels::launch(const char* entry, int64_t blocks, int64_t elements, void* probe,
                                 bool records) {
  const std::array arguments = {memory_.allocate(2 * elements), memory_.allocate(2 * elements),
                                memory_.allocate(2 * elements), probe};
  emu::Report report;
  if (records) report.recording.emplace();
  must(emu::launch(must(emu::Program::find(library_, entry)), {kArchitecture910B, blocks, 0},
                   arguments, memory_, report));
  for (void* tensor : std::span(arguments).first(3)) memory_.release(tensor);
  return report;
}

}  // namespace tilescope
