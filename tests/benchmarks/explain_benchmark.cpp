// How the time of `explain` grows with the graph. Exits with 1 if a target is missed.

#include "analysis/explain.h"
#include "support/graphs.h"
#include "timing.h"

namespace tilescope {
namespace {

// Ten times the nodes, with room for a logarithm and for the caches.
constexpr double kMostGrowth = 15;
constexpr int kRounds = 5;

/// Each node joins one more input with a free size of its own, so node n has n root causes.
std::string chainOf(const char* join, int count) {
  std::string inputs = "float[1,8] s0";
  std::string nodes;
  for (int i = 0; i < count; ++i) {
    inputs += fmt::format(", float[d{0},8] x{0}", i);
    nodes += fmt::format(" s{} = {}(s{}, x{})", i + 1, join, i, i);
  }
  return onnxBytes(fmt::format("g ({}) => (float s{}) {{{} }}", inputs, count, nodes));
}

/// One free size, and a data-dependent node in each layer of ten.
std::string layersOf(const char* type, int count) {
  std::string nodes;
  for (int i = 0; i < count; ++i)
    nodes += fmt::format(" s{} = {}(s{})", i + 1, i % 10 == 9 ? type : "Relu", i);
  return onnxBytes(fmt::format("g (float[n,8] s0) => (float s{}) {{{} }}", count, nodes));
}

bool growsLinearly(const char* name, std::string (*make)(const char*, int), const char* type) {
  const std::array models = {make(type, 500), make(type, 5000)};
  const auto explain = [&](size_t model) {
    return [&, model] { must(explainGraph(analyse(models[model]))); };
  };
  std::vector<double> growths;
  std::vector<double> times;
  for (int round = 0; round < kRounds; ++round) {
    times = fastestMs({explain(0), explain(1)}, 1);
    growths.push_back(times[1] / times[0]);
  }
  std::ranges::sort(growths);
  return meets(
      fmt::format(
          "{}, {:.0f} ms at 500 nodes and {:.0f} ms at 5,000; growth {:.1f} to {:.1f}, median",
          name, times[0], times[1], growths.front(), growths.back()),
      growths[kRounds / 2], kMostGrowth);
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  bool passes = growsLinearly("Adds", chainOf, "Add");
  passes &= growsLinearly("Concats", chainOf, "Concat<axis = 0>");
  passes &= growsLinearly("Layers", layersOf, "Unique");
  return passes ? 0 : 1;
}
