#include "tune/strategy.h"

#include <numeric>
#include <random>

#include "tune/guided_search.h"

namespace tilescope {
namespace {

class InOrder final : public Strategy {
 public:
  explicit InOrder(std::vector<size_t> order) : Strategy(order.size()), order_(std::move(order)) {}

 private:
  size_t choose() override {
    while (isTaken(order_[next_])) ++next_;
    return order_[next_];
  }

  std::vector<size_t> order_;
  size_t next_ = 0;
};

}  // namespace

std::optional<size_t> Strategy::propose() {
  if (taken_ == isTaken_.size()) return std::nullopt;
  while (!hints_.empty() && isTaken(hints_.front())) hints_.pop_front();
  const size_t point = hints_.empty() ? choose() : hints_.front();
  take(point);
  return point;
}

void Strategy::tell(size_t point, std::optional<double> cost) {
  take(point);
  learn(point, cost);
}

void Strategy::take(size_t point) {
  taken_ += isTaken(point) ? 0 : 1;
  isTaken_[point] = true;
}

std::vector<size_t> shuffledIndices(size_t count, uint64_t seed) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(seed);
  for (size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
  return order;
}

Result<std::unique_ptr<Strategy>> makeStrategy(std::string_view name, const SearchSpace& space,
                                               uint64_t seed) {
  if (name == "guided") return makeGuidedSearch(space, seed);
  if (name != "random" && name != "exhaustive") {
    return fail(Errc::Usage, "there is no strategy '{}'; use guided, random or exhaustive", name);
  }
  // The two differ only in their budget. In order, a drift of the device would pass for a trend.
  return std::make_unique<InOrder>(shuffledIndices(space.points.size(), seed));
}

}  // namespace tilescope
