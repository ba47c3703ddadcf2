#pragma once

#include <random>

#include "op/operator.h"

namespace tilescope {

/// Seeded workloads of the built-in operators, and configs for them.
class RandomWorkloads {
 public:
  explicit RandomWorkloads(uint32_t seed) : random_(seed) {}

  Workload make(const std::string& op);

  /// Moves about half of the knobs. The Plan may be refused, but never for a knob's range.
  Tiling tile(const OperatorSet& operators, const Workload& work, const Soc& soc);

  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }

 private:
  template <typename T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(std::ssize(items))];
  }

  std::vector<int64_t> shapeUpTo(int64_t last);
  std::string valueOf(Knob knob);

  std::mt19937 random_;
};

}  // namespace tilescope
