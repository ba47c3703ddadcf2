#include "tune/gaussian_process.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilescope {
namespace {

double dot(const double* a, const double* b, size_t count) {
  return std::transform_reduce(a, a + count, b, 0.0);
}

}  // namespace

GaussianProcess::GaussianProcess(std::span<const double> values,
                                 const std::function<double(size_t, size_t)>& similarity,
                                 double noise)
    : size_(values.size()), lower_(size_ * size_), whitened_(values.begin(), values.end()) {
  for (size_t i = 0; i < size_; ++i) {
    double* row = &lower_[i * size_];
    for (size_t j = 0; j < i; ++j) {
      row[j] = (similarity(i, j) - dot(row, &lower_[j * size_], j)) / lower_[j * size_ + j];
    }
    row[i] = std::sqrt(std::max(1 + noise - dot(row, row, i), noise));
  }
  solve(whitened_);
}

void GaussianProcess::solve(std::span<double> vector) const {
  for (size_t i = 0; i < size_; ++i) {
    vector[i] = (vector[i] - dot(&lower_[i * size_], vector.data(), i)) / lower_[i * size_ + i];
  }
}

double GaussianProcess::likelihood() const {
  double sum = -dot(whitened_.data(), whitened_.data(), size_) / 2;
  for (size_t i = 0; i < size_; ++i) sum -= std::log(lower_[i * size_ + i]);
  return sum;
}

GaussianProcess::Belief GaussianProcess::predict(std::span<double> similarities) const {
  solve(similarities);
  const double explained = dot(similarities.data(), similarities.data(), size_);
  return {dot(similarities.data(), whitened_.data(), size_),
          std::sqrt(std::max(1 - explained, 1e-9))};
}

}  // namespace tilescope
