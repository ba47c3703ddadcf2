#pragma once

#include <functional>
#include <span>
#include <vector>

namespace tilescope {

/// Regression that also says how sure it is. The values should have mean 0 and variance 1.
class GaussianProcess {
 public:
  struct Belief {
    double mean, deviation;
  };

  /// `similarity(i, j)` of two observations is 1 for equal ones. `noise` is a variance.
  GaussianProcess(std::span<const double> values,
                  const std::function<double(size_t, size_t)>& similarity, double noise);

  /// How well the similarity explains the values: the logarithm, less a constant.
  double likelihood() const;

  /// Of a point with these similarities to the observations. Overwrites them.
  Belief predict(std::span<double> similarities) const;

 private:
  /// Solves `lower_` · x = `vector` in place.
  void solve(std::span<double> vector) const;

  size_t size_;
  std::vector<double> lower_;  ///< The Cholesky factor, row by row.
  std::vector<double> whitened_;
};

}  // namespace tilescope
