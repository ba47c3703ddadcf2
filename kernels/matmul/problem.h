#pragma once

#include "kernels/matmul/record.h"
#include "op/workload.h"

namespace tilescope::matmul {

/// C[m, n] = A[m, k] * B[k, n] + bias[n], `batch` times.
struct Problem {
  int64_t m, n, k;
  DataType type;
  /// Whether A is stored as [k, m], and B as [n, k].
  bool transposesA = false, transposesB = false;
  /// `Undefined` without a bias.
  DataType biasType = DataType::Undefined;
  int64_t batch = 1;

  /// `work` has passed `normaliseWorkload`.
  static Problem of(const Workload& work);

  int64_t elementBytes() const { return bytesOf(type); }
  int64_t biasBytes() const { return bytesOf(biasType); }
  /// The elements in a line of a fractal, which CANN calls c0.
  int64_t lineLength() const { return 32 / elementBytes(); }
  bool isFloat32() const { return type == DataType::Float32; }
  bool isInt8() const { return type == DataType::Int8; }
  DataType outputType() const { return isInt8() ? DataType::Int32 : type; }

  /// Fails for a type or a size that TCubeTiling cannot describe.
  Status check() const;
};

/// A half bias is the only narrow one that the cube unit takes.
DataType biasTypeFor(DataType type);

Result<Workload> normaliseWorkload(Workload work);

}  // namespace tilescope::matmul
