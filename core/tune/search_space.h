#pragma once

#include <stop_token>

#include "op/operator.h"

namespace tilescope {

/// Values to try, by knob, in place of those that the knob itself lists.
using KnobValues = std::map<std::string, std::vector<std::string>>;

/// From words such as `cores=1,2,4`.
Result<KnobValues> parseKnobValues(const std::vector<std::string>& settings);
/// Fails if a value is of the wrong kind for its knob. One that is only out of range passes, since
/// a knob's range may depend on the workload and on other knobs.
Status checkKnobValues(const std::vector<Knob>& knobs, const KnobValues& tries);

/// Legal configs that each give a different Plan. The first is the default.
struct SearchSpace {
  struct Point {
    Config config;
    std::string planHash;
    int64_t blockDim = 0;
    /// In UB, or for a cube core in L1.
    int64_t ubBytes = 0;
    std::optional<double> estimatedUs;
  };

  static constexpr size_t kMostConfigs = 20'000;

  std::vector<Point> points;
  /// Configs that were dropped, as refused or as giving the Plan of another.
  int64_t illegal = 0;
  int64_t duplicates = 0;
  /// There were more than kMostConfigs, and these are a sample.
  bool isSampled = false;

  /// Up to `count` points that have an estimate, the fastest first. Of several with one estimate
  /// only the first is listed, since they differ in what the model cannot see.
  std::vector<size_t> shortList(size_t count) const;
};

/// The knobs in `fixed` keep their values. Fails if the default config is refused.
Result<SearchSpace> enumerateConfigs(const OperatorSet& operators, const Workload& work,
                                     const Soc& soc, const Config& fixed, const KnobValues& tries,
                                     const std::stop_token& stop = {});

/// A config from another shape, with each knob lowered or raised to the nearest value that this
/// one allows. The Plan may still be refused.
Result<Tiling> tileAlike(const OperatorSet& operators, const Workload& work, const Soc& soc,
                         const Config& other);

/// The points as coordinates from 0 to 1: sizes on a log scale, and one unit between any two names.
class Coordinates {
 public:
  explicit Coordinates(const SearchSpace& space);

  size_t dimensions() const { return axes_.size(); }
  double distance(size_t a, size_t b, size_t dimension) const {
    const Axis& axis = axes_[dimension];
    const double apart = std::abs(axis.positions[a] - axis.positions[b]);
    return axis.isNamed && apart > 0 ? 1 : apart;
  }

  /// 0 for the point with the least in its buffers, and 1 for that with the most.
  double fullness(size_t point) const { return fullness_[point]; }

  /// Whether the point gives a knob of named choices one that none of `others` gives it.
  bool makesNewChoice(size_t point, std::span<const size_t> others) const;

  /// The point whose knobs are most like those of `config`.
  static size_t nearest(const SearchSpace& space, const Config& config);

 private:
  struct Axis {
    bool isNamed;
    std::vector<double> positions;
  };

  /// Scales the positions, and returns them. An axis on which all points are alike is left out.
  std::vector<double> addAxis(Axis axis);

  std::vector<Axis> axes_;
  std::vector<double> fullness_;
};

}  // namespace tilescope
