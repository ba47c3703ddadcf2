// How the time and memory of a cut grow with the graph. Exits with 1 if a target is missed.

#include <malloc.h>

#include <cstdlib>

#include "support/graphs.h"
#include "timing.h"

namespace {

size_t heapBytes = 0;
size_t peakHeapBytes = 0;

}  // namespace

[[gnu::noinline]] void* operator new(size_t bytes) {
  void* memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  peakHeapBytes = std::max(peakHeapBytes, heapBytes += malloc_usable_size(memory));
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  heapBytes -= malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, size_t /*bytes*/) noexcept { operator delete(memory); }

namespace tilescope {
namespace {

constexpr const char* kDynamic = " _force_unknown_shape=true";

// Each gives the line of node i, which may read n0, a dynamic input, and the nodes before it.

std::string chain(int i, int /*count*/) {
  return i % 2 == 1 ? "Const" : fmt::format("Op n{} n{}{}", i - 2, i - 1, i == 2 ? " ?" : "");
}

/// Layers of 20 nodes with two residual edges, weights, and a mask that all layers share.
std::string transformer(int i, int /*count*/) {
  const int step = i % 20;
  if (i == 1) return "Op";
  if (step % 5 == 2) return "Const";
  const int before = step % 5 == 3 ? i - 2 : i - 1;
  std::string line = fmt::format("Op n{} n{}", before, i - 1);
  if (step == 9 || step == 19) line += fmt::format(" n{}", i - 9);
  if (step == 5) line += " n1";
  return line + (step == 5 || step == 6 ? kDynamic : "");
}

std::string fanOut(int i, int count) {
  if (i == 1) return "Op";
  if (i < count - 1) return std::string("Op n1") + (i % 3 == 0 ? kDynamic : "");
  std::string line = "Op";
  for (int branch = 2; branch < i; ++branch) line += fmt::format(" n{}", branch);
  return line;
}

std::string alternating(int i, int /*count*/) {
  return fmt::format("Op n{}{}", i - 1, i % 6 == 0 ? kDynamic : "");
}

Analysis generate(std::string (*lineOf)(int, int), int count) {
  std::string lines = "n0 Data ?\n";
  for (int i = 1; i < count; ++i) lines += fmt::format("n{} {}\n", i, lineOf(i, count));
  return analyse(geDump(lines));
}

bool measureGrowth(const char* name, const std::vector<Analysis>& graphs, TopoSort sort) {
  std::vector<std::function<void()>> cuts;
  std::vector<double> megabytes;
  for (const Analysis& graph : graphs) {
    const auto cut = [&graph, sort] {
      partitionGraph(must(makePartitionModel(graph.graph(), graph.shapes(), TraitTable::builtin(),
                                             {}, nullptr)),
                     {.topoSort = sort});
    };
    const size_t before = peakHeapBytes = heapBytes;
    cut();
    megabytes.push_back(static_cast<double>(peakHeapBytes - before) / 1e6);
    cuts.emplace_back(cut);
  }
  const auto ms = fastestMs(cuts, 15);
  fmt::print("\n{}, {}: {:.2f}, {:.1f} and {:.0f} ms; {:.2f}, {:.1f} and {:.0f} MB\n", name,
             nameOf(sort), ms[0], ms[1], ms[2], megabytes[0], megabytes[1], megabytes[2]);
  const bool isFast =
      meets("  time for ten times the nodes", std::max(ms[1] / ms[0], ms[2] / ms[1]), 15);
  return meets("  memory for ten times the nodes",
               std::max(megabytes[1] / megabytes[0], megabytes[2] / megabytes[1]), 15) &&
         isFast;
}

bool measureSlider() {
  const auto path = sharedFolder() / "corpus/onnx/exported/llama_80_layers.onnx.gz";
  if (!std::filesystem::exists(path)) {
    fmt::print("\nSkipped the slider: no {}\n", path.string());
    return true;
  }
  const Analysis llama = analyseFile(path);
  const double ms = fastestMs({[&] {
                                must(llama.with(withOptions({{kThresholdOption, "9"}})));
                              }},
                              9)[0];
  fmt::print("\nllama_80_layers, cut again at a new threshold: {:.1f} ms\n", ms);
  return meets("  frames at 60 Hz", ms * 60 / 1000, 3);
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  // By default only large blocks go back to the kernel, so only the largest graph would pay for
  // fresh pages on every round.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  fmt::print("Lowering and cutting 1,000, 10,000 and 100,000 nodes, on this machine's CPU\n");
  bool passes = true;
  for (const auto& [name, lineOf] : {std::pair("chain", &chain),
                                     {"transformer", &transformer},
                                     {"fan-out", &fanOut},
                                     {"alternating", &alternating}}) {
    const std::vector graphs = {generate(lineOf, 1000), generate(lineOf, 10'000),
                                generate(lineOf, 100'000)};
    for (const TopoSort sort :
         {TopoSort::Bfs, TopoSort::Dfs, TopoSort::Rdfs, TopoSort::StableRdfs}) {
      passes &= measureGrowth(name, graphs, sort);
    }
  }
  return measureSlider() && passes ? 0 : 1;
}
