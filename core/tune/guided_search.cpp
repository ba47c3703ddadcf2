#include "tune/guided_search.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "tune/gaussian_process.h"

namespace tilescope {
namespace {

constexpr size_t kRandomStarts = 1;
constexpr size_t kExploringTrials = 10;
// Two limits keep a proposal cheaper than a trial.
constexpr size_t kMostObservations = 100;
constexpr size_t kMostCandidates = 2000;
// Times further from the best than about this share are compared on a log scale.
constexpr double kNearShare = 0.1;
// How far along a knob's range times stay alike, before and after learning.
constexpr double kUsualLengthScale = 1.0;
constexpr double kLengthScaleSpread = 1.0;
constexpr double kNoise = 0.03;
// Large tiles take fewer steps. So until the times say otherwise, the Plan with the most in its
// buffers is taken to beat that with the least by this many standard deviations.
constexpr double kGainOfLargeTiles = 1.5;

double expectedImprovement(const GaussianProcess::Belief& belief, double best) {
  const double z = (best - belief.mean) / belief.deviation;
  const double below = std::erfc(-z / std::numbers::sqrt2) / 2;
  const double density = std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  return belief.deviation * (z * below + density);
}

/// Returns it.
double removeMean(std::vector<double>& values) {
  const double mean =
      std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  for (double& value : values) value -= mean;
  return mean;
}

class GuidedSearch final : public Strategy {
 public:
  GuidedSearch(const SearchSpace& space, uint64_t seed)
      : Strategy(space.points.size()),
        coordinates_(space),
        order_(shuffledIndices(space.points.size(), seed)),
        lengthScales_(coordinates_.dimensions(), kUsualLengthScale) {}

 private:
  struct Observation {
    size_t point;
    double cost;  ///< Infinite for a failure.
  };

  void learn(size_t point, std::optional<double> cost) override {
    observations_.push_back({point, cost.value_or(INFINITY)});
    if (observations_.size() <= kMostObservations) return;
    // The older half stays, as the map of what is bad.
    observations_.erase(std::max_element(
        observations_.begin() + kMostObservations / 2, observations_.end(),
        [](const Observation& a, const Observation& b) { return a.cost < b.cost; }));
  }

  size_t choose() override {
    std::erase_if(order_, [this](size_t point) { return isTaken(point); });
    const std::vector<double> values = standardisedCosts();
    if (observations_.size() <= kRandomStarts || values.empty()) return order_.front();
    if (const auto untried = findUntriedChoice()) return *untried;
    // The model learns only what the prior gets wrong.
    std::vector<double> surprises = values;
    for (size_t i = 0; i < values.size(); ++i) surprises[i] -= priorOf(observations_[i].point);
    const double offset = removeMean(surprises);
    adaptLengthScales(surprises);
    const GaussianProcess model = fit(surprises);
    const double best = std::ranges::min(values);
    // Once it has found a plateau, expected gain alone would look everywhere but there.
    const bool exploits = observations_.size() > kExploringTrials && order_.size() % 2 == 0;
    std::vector<double> similarities(values.size());
    return std::ranges::max(candidates(), {}, [&](size_t point) {
      for (size_t i = 0; i < values.size(); ++i) {
        similarities[i] = similarity(point, observations_[i].point);
      }
      GaussianProcess::Belief belief = model.predict(similarities);
      belief.mean += offset + priorOf(point);
      return exploits ? -belief.mean : expectedImprovement(belief, best);
    });
  }

  double priorOf(size_t point) const { return -kGainOfLargeTiles * coordinates_.fullness(point); }

  size_t bestPoint() const { return std::ranges::min(observations_, {}, &Observation::cost).point; }

  /// A named choice, such as a schedule, is another algorithm, of which the times so far say
  /// nothing. So each gets one of the first trials, with the other knobs as in the best.
  std::optional<size_t> findUntriedChoice() const {
    if (observations_.size() > kExploringTrials) return std::nullopt;
    std::vector<size_t> tried;
    for (const Observation& seen : observations_) tried.push_back(seen.point);
    std::vector<size_t> untried;
    std::ranges::copy_if(order_, std::back_inserter(untried),
                         [&](size_t point) { return coordinates_.makesNewChoice(point, tried); });
    if (untried.empty()) return std::nullopt;
    const size_t best = bestPoint();
    return std::ranges::max(untried, {}, [&](size_t point) { return similarity(point, best); });
  }

  /// All that are left, or in a large space those near the best and a changing sample.
  std::vector<size_t> candidates() {
    if (order_.size() <= kMostCandidates) return order_;
    const size_t best = bestPoint();
    std::vector<std::pair<double, size_t>> ranked;
    for (const size_t point : order_) ranked.emplace_back(-similarity(point, best), point);
    std::ranges::nth_element(ranked, ranked.begin() + kMostCandidates / 2);
    std::rotate(order_.begin(), order_.begin() + kMostCandidates / 2, order_.end());
    std::vector<size_t> chosen(order_.begin(), order_.begin() + kMostCandidates / 2);
    for (size_t i = 0; i < kMostCandidates / 2; ++i) chosen.push_back(ranked[i].second);
    return chosen;
  }

  /// Empty while there is nothing to tell apart.
  std::vector<double> standardisedCosts() const {
    double best = INFINITY;
    double worst = 0;
    for (const Observation& seen : observations_) {
      best = std::min(best, seen.cost);
      if (std::isfinite(seen.cost)) worst = std::max(worst, seen.cost);
    }
    if (!std::isfinite(best)) return {};
    std::vector<double> values;
    for (const Observation& seen : observations_) {
      values.push_back(std::log(std::log(std::min(seen.cost, 2 * worst) / best) + kNearShare));
    }
    removeMean(values);
    const auto count = static_cast<double>(values.size());
    const double variance =
        std::transform_reduce(values.begin(), values.end(), values.begin(), 0.0) / count;
    if (variance < 1e-12) return {};
    for (double& value : values) value /= std::sqrt(variance);
    return values;
  }

  /// Matérn 3/2: times have steps and kinks, which a smoother model would blur.
  double similarity(size_t a, size_t b) const {
    double squares = 0;
    for (size_t d = 0; d < lengthScales_.size(); ++d) {
      const double apart = coordinates_.distance(a, b, d) / lengthScales_[d];
      squares += apart * apart;
    }
    const double distance = std::sqrt(3 * squares);
    return (1 + distance) * std::exp(-distance);
  }

  GaussianProcess fit(const std::vector<double>& values) const {
    return {values,
            [this](size_t i, size_t j) {
              return similarity(observations_[i].point, observations_[j].point);
            },
            kNoise};
  }

  /// One step of coordinate ascent for each knob, so that those which do not matter fade.
  void adaptLengthScales(const std::vector<double>& values) {
    const auto merit = [&] {
      double sum = fit(values).likelihood();
      for (const double lengthScale : lengthScales_) {
        sum -= std::pow(std::log(lengthScale / kUsualLengthScale) / kLengthScaleSpread, 2) / 2;
      }
      return sum;
    };
    double current = merit();
    for (double& lengthScale : lengthScales_) {
      for (const double factor : {1.6, 1 / 1.6}) {
        lengthScale *= factor;
        if (const double changed = merit(); changed > current) {
          current = changed;
          break;
        }
        lengthScale /= factor;
      }
    }
  }

  Coordinates coordinates_;
  /// The points that are left, shuffled.
  std::vector<size_t> order_;
  std::vector<double> lengthScales_;
  std::vector<Observation> observations_;
};

}  // namespace

std::unique_ptr<Strategy> makeGuidedSearch(const SearchSpace& space, uint64_t seed) {
  return std::make_unique<GuidedSearch>(space, seed);
}

}  // namespace tilescope
