#include "kernels/matmul/problem.h"

#include <algorithm>
#include <array>

#include "base/arithmetic.h"

namespace tilescope::matmul {
namespace {

// Room to align a size within 32 bits, and to count a matrix's bytes within 64.
constexpr int64_t kLargestSize = INT32_MAX - 63;
constexpr int64_t kMostMatrixElements = int64_t{1} << 48;

}  // namespace

DataType biasTypeFor(DataType type) {
  if (type == DataType::Float16) return type;
  return type == DataType::Int8 ? DataType::Int32 : DataType::Float32;
}

Problem Problem::of(const Workload& work) {
  const auto size = [&](const char* name) {
    return work.arguments.contains(name) ? work.arguments.at(name).front() : 1;
  };
  return {.m = size("m"),
          .n = size("n"),
          .k = size("k"),
          .type = work.type,
          .transposesA = work.switches.contains("trans-a"),
          .transposesB = work.switches.contains("trans-b"),
          .biasType = work.switches.contains("bias") ? biasTypeFor(work.type) : DataType::Undefined,
          .batch = size("batch")};
}

Status Problem::check() const {
  if (!isInt8() && (!isFloating(type) || type == DataType::Float64)) {
    return fail(Errc::BadDtype, "MatMul takes float16, bfloat16, float32 or int8, not {}",
                nameOf(type));
  }
  if (std::min({m, n, k, batch}) < 0)
    return fail(Errc::BadWorkload, "a size of MatMul is negative");
  const int64_t largest = std::max({saturatingMul(m, k), saturatingMul(k, n), saturatingMul(m, n)});
  if (std::max({m, n, k, batch}) <= kLargestSize &&
      saturatingMul(batch, largest) <= kMostMatrixElements)
    return {};
  return fail(Errc::Overflow, "MatMul takes sizes up to {}, and tensors of up to {} elements",
              kLargestSize, kMostMatrixElements);
}

Result<Workload> normaliseWorkload(Workload work) {
  for (const auto& [name, values] : work.arguments) {
    if (values.size() != 1)
      return fail(Errc::BadWorkload, "{} takes one number", RequestField{name});
  }
  const Problem problem = Problem::of(work);
  TS_TRY(problem.check());
  if (problem.batch == 1) work.arguments.erase("batch");
  const auto stored = [&](int64_t rows, int64_t columns, bool isTransposed) {
    std::vector shape = {isTransposed ? columns : rows, isTransposed ? rows : columns};
    if (problem.batch != 1) shape.insert(shape.begin(), problem.batch);
    return shape;
  };
  work.operands = {{"a", stored(problem.m, problem.k, problem.transposesA), work.type},
                   {"b", stored(problem.k, problem.n, problem.transposesB), work.type}};
  if (problem.biasBytes() > 0) work.operands.push_back({"bias", {problem.n}, problem.biasType});
  work.shape = work.operands.front().shape;
  return work;
}

}  // namespace tilescope::matmul
