#include "analysis/nearest_size.h"

#include <algorithm>

#include "base/sorted.h"

namespace tilescope {
namespace {

/// Strides make models ask for multiples of a power of two, and patches and windows for those of 7
/// or 14. Sizes that are tied to another dimension take its size.
std::vector<int64_t> sizesWorthTrying(int64_t refused, const Binding& binding) {
  std::vector<int64_t> sizes = {refused - 1, refused + 1};
  for (const int64_t step : {2, 4, 7, 8, 14, 16, 32, 64, 128, 224, 256}) {
    sizes.push_back((refused - 1) / step * step);
    sizes.push_back((refused / step + 1) * step);
  }
  for (const auto& [name, range] : binding.dims) sizes.push_back(range.max);
  sizes.push_back(1);
  std::erase_if(sizes, [&](int64_t size) { return size < 1 || size == refused; });
  sortUnique(sizes);
  std::ranges::stable_sort(sizes, {}, [&](int64_t size) { return std::abs(size - refused); });
  return sizes;
}

}  // namespace

std::optional<RefusedSize> explainRefusedSize(const Analysis& analysis, const Settings& wanted,
                                              const std::stop_token& stop) {
  constexpr int64_t kLargestRounded = int64_t{1} << 40;
  std::vector<std::pair<std::string, DimRange>> changed;
  const auto& present = analysis.settings().binding.dims;
  std::ranges::copy_if(wanted.binding.dims, std::back_inserter(changed), [&](const auto& dim) {
    return !present.contains(dim.first) || present.at(dim.first) != dim.second;
  });
  if (changed.size() != 1) return std::nullopt;

  RefusedSize refused{changed.front().first, changed.front().second};
  const InferenceOptions options{.ignoreStoredShapes = wanted.ignoreStoredShapes,
                                 .onContradiction = [&](NodeId id) { refused.node = id; }};
  if (inferShapes(analysis.graph(), wanted.binding, options) || refused.node == kNone)
    return std::nullopt;
  if (!refused.size.isFixed() || refused.size.min > kLargestRounded) return refused;
  Binding binding = wanted.binding;
  for (const int64_t size : sizesWorthTrying(refused.size.min, binding)) {
    if (refused.nearest || stop.stop_requested()) break;
    binding.dims[refused.dimension] = DimRange::fixed(size);
    if (inferShapes(analysis.graph(), binding, {wanted.ignoreStoredShapes})) refused.nearest = size;
  }
  return refused;
}

}  // namespace tilescope
