#pragma once

#include <deque>
#include <memory>

#include "tune/search_space.h"

namespace tilescope {

/// Proposes points of a SearchSpace and is told how they did. Several proposals may be open at
/// once.
class Strategy {
 public:
  explicit Strategy(size_t points) : isTaken_(points) {}
  virtual ~Strategy() = default;

  /// Is proposed before the strategy's own choices.
  void hint(size_t point) { hints_.push_back(point); }

  /// Nothing once every point has been proposed or told.
  std::optional<size_t> propose();

  /// `cost` is the time over the default's; nothing for a failure.
  void tell(size_t point, std::optional<double> cost);

 protected:
  /// One that is not taken. There is one.
  virtual size_t choose() = 0;
  virtual void learn(size_t /*point*/, std::optional<double> /*cost*/) {}

  bool isTaken(size_t point) const { return isTaken_[point]; }

 private:
  void take(size_t point);

  std::vector<bool> isTaken_;
  size_t taken_ = 0;
  std::deque<size_t> hints_;
};

/// `guided`, `random` or `exhaustive`.
Result<std::unique_ptr<Strategy>> makeStrategy(std::string_view name, const SearchSpace& space,
                                               uint64_t seed);

/// The numbers below `count` in an order that a seed fixes on every platform.
std::vector<size_t> shuffledIndices(size_t count, uint64_t seed);

}  // namespace tilescope
