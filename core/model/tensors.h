#pragma once

// Making and comparing the inputs and outputs of whole models.

#include <filesystem>
#include <optional>

#include "base/array.h"
#include "base/result.h"

namespace tilescope {

/// From `low` up to `high`, and rounded down for integers. A seed gives the same on every platform.
void drawUniform(Array& array, double low, double high, uint64_t seed);

/// The file must have as many elements. Floats of another type are rounded.
Status readNpyInto(const std::filesystem::path& file, Array& array);

/// The start of each axis, with `filler` after it where `shape` is larger. The rank must be the
/// same.
Array resized(const Array& array, const std::vector<int64_t>& shape, int64_t filler = 0);

struct Difference {
  bool isSame = true;
  /// The RMS of the error over that of the expected tensor; 1 where the two cannot be subtracted.
  double error = 0;
  Message description;
};

struct Closeness {
  /// Whether `actual` may be longer along any axis. Only what `expected` has is compared.
  bool allowsPadding = false;
  /// How far a float may be off, as a share of its own size plus the tensor's median size, so that
  /// cancellation near zero passes. By default it is what the type's rounding needs.
  std::optional<double> tolerance;
};

Difference compareTensors(const Array& expected, const Array& actual, const Closeness& closeness);

}  // namespace tilescope
