#include "support/random_workloads.h"

#include <numeric>

#include "support/files.h"

namespace tilescope {

std::vector<int64_t> RandomWorkloads::shapeUpTo(int64_t last) {
  std::vector<int64_t> shape(1 + below(4));
  for (int64_t& size : shape) size = 1 + below(shape.size() == 2 ? 70 : 6);
  // Whole vectors and cache lines take paths of their own.
  shape.back() = below(4) == 0 ? 4 << below(7) : 1 + below(last);
  return shape;
}

Workload RandomWorkloads::make(const std::string& op) {
  using enum DataType;
  Workload work{.op = op, .distribution = static_cast<Distribution>(below(4)), .seed = below(1000)};
  if (op == "bincount") {
    work.shape = {1 + below(pick({50, 3000, 9000}))};
    work.type = pick({Float32, Int32, Int64});
    work.arguments = {{"bins", {1 + below(pick({9, 300, 70'000}))}}, {"weighted", {below(2)}}};
    return work;
  }
  if (op == "matmul") {
    work.type = pick({Float32, Float32, Float16, BFloat16, Int8});
    for (const char* size : {"m", "n", "k"})
      work.arguments[size] = {below(5) == 0 ? 16 * (1 + below(8)) : 1 + below(pick({3, 40, 200}))};
    work.arguments["batch"] = {pick({1, 1, 2, 3})};
    for (const char* name : {"trans-a", "trans-b", "bias"}) {
      if (below(2) == 0) work.switches.insert(name);
    }
    return work;
  }
  if (op == "mean") {
    work.shape = shapeUpTo(pick({20, 300, 3000}));
    work.type = pick({Float32, Float16, BFloat16});
    auto& axes = work.arguments["axes"] = {below(2) == 0 ? -1 : below(std::ssize(work.shape))};
    if (below(2) == 0) axes.push_back(below(std::ssize(work.shape)));
    return work;
  }
  work.type = pick({Bool, Int8, Float16, BFloat16, Float32, Int64});
  const std::vector<int64_t> shape = work.shape = shapeUpTo(pick({9, 70, 700}));
  if (op == "broadcast") {
    for (int64_t& size : work.shape) size = below(2) == 0 ? 1 : size;
    work.arguments = {{"to", shape}};
    return work;
  }
  const int64_t axis = below(std::ssize(shape));
  const int64_t unit = axis + 1 == std::ssize(shape) ? pick({1, 1, 8, 100}) : 1;
  std::vector<int64_t> sizes(1 + below(unit > 8 ? 3 : 7));
  for (int64_t& size : sizes) size = unit * below(pick({3, 12}));
  work.shape[axis] = std::accumulate(sizes.begin(), sizes.end(), int64_t{0});
  work.arguments = {{"axis", {axis}}, {"sizes", sizes}};
  return work;
}

std::string RandomWorkloads::valueOf(Knob knob) {
  // Also those that no search would try.
  knob.worthTrying.clear();
  // Nearly all of such a range is more than a cube core holds.
  if (knob.name.starts_with("base_") && knob.name.size() == 6)
    knob.max = std::min(knob.max, pick<int64_t>({32, 160}));
  if (knob.name.starts_with("step_")) knob.max = 2;
  if (knob.name.starts_with("single_")) knob.min = std::max<int64_t>(1, knob.max / 2);
  if (knob.choices.empty() && knob.max < INT32_MAX && below(2) == 0) {
    return std::to_string(knob.min + knob.step * below((knob.max - knob.min) / knob.step + 1));
  }
  const auto values = knob.candidates();
  return values[below(std::ssize(values))];
}

Tiling RandomWorkloads::tile(const OperatorSet& operators, const Workload& work, const Soc& soc) {
  const auto tiler = must(operators.find(work.op)).tiler;
  const Workload normal = must(operators.normalise(work));
  Config config;
  Tiling tiling = tileWith(*tiler, normal, soc, config);
  // One at a time, since a range may depend on the knobs before it.
  for (size_t i = 0; i < tiling.knobs.size(); ++i) {
    if (below(2) == 0) continue;
    config.values[tiling.knobs[i].name] = valueOf(tiling.knobs[i]);
    tiling = tileWith(*tiler, normal, soc, config);
  }
  return tiling;
}

}  // namespace tilescope
