// A plain product would take far longer than the kernels that it checks. So the inputs of a large
// workload repeat a few rows of A and columns of B, in a random order, and each distinct pair is
// multiplied once. Every element of C is still compared.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "kernels/matmul/problem.h"
#include "op/operator.h"

namespace tilescope::matmul {
namespace {

/// Multiplications that the reference makes for generated inputs, and at most for a user's own.
constexpr double kUsualProducts = 0x1p26;
constexpr double kMostProducts = 0x1p32;

/// The rows of one matrix of A, or the columns of one of B.
struct Lines {
  int64_t count, length;
  /// Whether they lie side by side in memory, and not one after another.
  bool isAcross;

  static Lines ofA(const Problem& problem) { return {problem.m, problem.k, problem.transposesA}; }
  static Lines ofB(const Problem& problem) { return {problem.n, problem.k, !problem.transposesB}; }

  /// Calls `visit(line, position, index in the tensor)` in the order of memory.
  template <typename Visit>
  void forEach(int64_t batch, const Visit& visit) const {
    int64_t index = batch * count * length;
    for (int64_t outer = 0; outer < (isAcross ? length : count); ++outer) {
      for (int64_t inner = 0; inner < (isAcross ? count : length); ++inner)
        visit(isAcross ? inner : outer, isAcross ? outer : inner, index++);
    }
  }
};

/// Each different line of a matrix, once.
class DistinctLines {
 public:
  DistinctLines(const HostTensor& tensor, const Lines& lines, int64_t batch)
      : length_(lines.length) {
    std::vector<uint64_t> hashes(lines.count);
    lines.forEach(batch, [&](int64_t line, int64_t /*position*/, int64_t index) {
      hashes[line] = (std::rotl(hashes[line], 29) ^ std::bit_cast<uint64_t>(tensor.at(index))) *
                         0x9e3779b97f4a7c15 +
                     1;
    });
    std::unordered_map<uint64_t, int64_t> known;
    for (int64_t line = 0; line < lines.count; ++line) {
      const auto [entry, isNew] = known.try_emplace(hashes[line], count());
      kinds_.push_back(entry->second);
      if (!isNew) continue;
      double squares = 0;
      for (int64_t at = 0; at < length_; ++at) {
        const int64_t index = lines.isAcross ? at * lines.count + line : line * length_ + at;
        squares +=
            std::pow(values_.emplace_back(tensor.at(batch * lines.count * length_ + index)), 2);
      }
      norms_.push_back(std::sqrt(squares));
    }
  }

  int64_t count() const { return std::ssize(norms_); }
  int64_t kindOf(int64_t line) const { return kinds_[line]; }
  std::span<const double> values(int64_t kind) const {
    return std::span(values_).subspan(kind * length_, length_);
  }
  double norm(int64_t kind) const { return norms_[kind]; }

 private:
  int64_t length_;
  std::vector<int64_t> kinds_;
  std::vector<double> values_, norms_;
};

/// One product of a batch, by its distinct lines.
struct DistinctProduct {
  DistinctLines rows, columns;
  /// Past kMostProducts, only every so-manieth diagonal of C is worked out.
  int64_t stride;

  DistinctProduct(const Problem& problem, std::span<const HostTensor> tensors, int64_t batch)
      : rows(tensors[0], Lines::ofA(problem), batch),
        columns(tensors[1], Lines::ofB(problem), batch),
        stride(std::llround(static_cast<double>(problem.batch * rows.count() * columns.count()) *
                            static_cast<double>(problem.k) / kMostProducts / 2) *
                   2 +
               1) {}

  bool isChecked(int64_t rowKind, int64_t columnKind) const {
    return stride == 1 || (rowKind + columnKind) % stride == 0;
  }

  /// Calls `visit(the row's kind, the column's kind, column, index in C)`.
  template <typename Visit>
  void forEach(const Problem& problem, int64_t batch, const Visit& visit) const {
    for (int64_t row = 0, index = batch * problem.m * problem.n; row < problem.m; ++row) {
      for (int64_t column = 0; column < problem.n; ++column)
        visit(rows.kindOf(row), columns.kindOf(column), column, index++);
    }
  }
};

class MatMulReference final : public Reference {
 public:
  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override {
    const Problem problem = Problem::of(work);
    ValueSource source(work);
    // Eighths, whose sums are exact in any order, so that one wrong product shows in the longest.
    const auto draw = [&](int64_t index, int64_t count) {
      return problem.isInt8() ? static_cast<double>(source.draw(index, count, 256) - 128)
                              : static_cast<double>(source.draw(index, count, 17) - 8) / 8;
    };
    const auto most = std::max<int64_t>(
        16,
        std::llround(std::sqrt(kUsualProducts / static_cast<double>(problem.batch * problem.k))));
    for (const auto& [tensor, lines] :
         {std::pair(0, Lines::ofA(problem)), {1, Lines::ofB(problem)}}) {
      std::vector<double> patterns(std::min(most, lines.count) * lines.length);
      std::vector<int64_t> starts(lines.count);
      for (int64_t batch = 0; batch < problem.batch; ++batch) {
        for (int64_t i = 0; i < std::ssize(patterns); ++i)
          patterns[i] = draw(i, std::ssize(patterns));
        for (int64_t line = 0; line < lines.count; ++line)
          starts[line] =
              (line < most ? line : static_cast<int64_t>(source.bits() % most)) * lines.length;
        lines.forEach(
            batch, [&, &target = tensors[tensor]](int64_t line, int64_t position, int64_t index) {
              target.set(index, patterns[starts[line] + position]);
            });
      }
    }
    for (int64_t i = 0; i < tensors[2].spec().elements; ++i) tensors[2].set(i, draw(i, problem.n));
  }

  void computeOutputs(const Workload& work, const Config& /*config*/,
                      std::span<HostTensor> tensors) const override {
    const Problem problem = Problem::of(work);
    for (int64_t batch = 0; batch < problem.batch; ++batch) {
      const DistinctProduct product(problem, tensors, batch);
      const int64_t width = product.columns.count();
      std::vector<double> sums(product.rows.count() * width);
      for (int64_t i = 0; i < std::ssize(sums); ++i) {
        if (!product.isChecked(i / width, i % width)) continue;
        const std::span<const double> row = product.rows.values(i / width);
        sums[i] = std::transform_reduce(row.begin(), row.end(),
                                        product.columns.values(i % width).begin(), 0.0);
      }
      product.forEach(
          problem, batch, [&](int64_t rowKind, int64_t columnKind, int64_t column, int64_t index) {
            const double sum = sums[rowKind * width + columnKind] +
                               (problem.biasBytes() > 0 ? tensors[2].at(column) : 0);
            // Sums of int8 wrap, as on every device.
            tensors[3].set(
                index, problem.isInt8() ? static_cast<int32_t>(static_cast<int64_t>(sum)) : sum);
          });
    }
  }

  /// Additions in float32, in any order, and the last rounding.
  std::vector<double> tolerance(const Workload& work, const Config& /*config*/,
                                std::span<const HostTensor> tensors, size_t /*output*/,
                                bool /*keepsOrder*/) const override {
    const Problem problem = Problem::of(work);
    const double share = problem.isInt8() ? 0 : (4 * std::sqrt(problem.k) + 4) * 0x1p-24;
    const bool isHalf = problem.type == DataType::Float16;
    const double lastPlace = problem.isInt8()      ? 0
                             : problem.isFloat32() ? 0x1p-23
                             : isHalf              ? 0x1p-10
                                                   : 0x1p-7;
    std::vector<double> limits(tensors[3].spec().elements);
    for (int64_t batch = 0; batch < problem.batch; ++batch) {
      const DistinctProduct product(problem, tensors, batch);
      product.forEach(
          problem, batch, [&](int64_t rowKind, int64_t columnKind, int64_t column, int64_t index) {
            const double bias = problem.biasBytes() > 0 ? std::abs(tensors[2].at(column)) : 0;
            limits[index] =
                share * (product.rows.norm(rowKind) * product.columns.norm(columnKind) + bias) +
                std::max(lastPlace * std::abs(tensors[3].at(index)), isHalf ? 0x1p-24 : 0);
            if (!product.isChecked(rowKind, columnKind)) limits[index] = INFINITY;
          });
    }
    return limits;
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<MatMulReference>(); }

}  // namespace tilescope::matmul
