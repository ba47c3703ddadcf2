// Sums as one tree of adjacent pairs, in which an odd last element moves up unchanged. Both trees
// count like a binary counter: bit k of the count says that a sum of 2^k values waits for its pair.

#if defined(TILESCOPE_TREES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCOPE_TREES_INL_H
#undef TILESCOPE_TREES_INL_H
#else
#define TILESCOPE_TREES_INL_H
#endif

#include <bit>

#include "kernels/common/floats-inl.h"
#include "kernels/mean/record.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

template <bool kHalfSums>
HWY_INLINE Vector add(Vector a, Vector b) {
  if constexpr (kHalfSums) return roundToFloat16(hn::Add(a, b));
  return hn::Add(a, b);
}

/// Joins `kCount` neighbours pair by pair. `get(i)` gives the one at `i`.
template <int64_t kCount, typename Join, typename Get>
HWY_INLINE Vector subtree(const Join& join, const Get& get, int64_t first = 0) {
  if constexpr (kCount == 1) {
    return get(first);
  } else {
    const Vector left = subtree<kCount / 2>(join, get, first);
    return join(left, subtree<kCount / 2>(join, get, first + kCount / 2));
  }
}

/// Sums values that are neighbours in memory.
template <SourceType kType, bool kHalfSums>
class RowTree {
 public:
  /// `sums` has room for whole vectors. Nothing at or after `end` is read.
  static HWY_INLINE void sumRows(const Element<kType>* values, int64_t count, int64_t rows,
                                 int64_t stride, const Element<kType>* end, float* sums) {
    const Floats d;
    // The last levels of as many rows as there are lanes are climbed together.
    HWY_ALIGN std::array<float, kMostLanes * kMostLanes> partial;
    const auto get = [&](int64_t i) HWY_ATTR { return hn::Load(d, &partial[i * lanes()]); };
    for (int64_t first = 0; first < rows; first += lanes()) {
      const int64_t batch = std::min(lanes(), rows - first);
      for (int64_t i = 0; i < batch; ++i) {
        hn::Store(laneSums(values + (first + i) * stride, count, end), d, &partial[i * lanes()]);
      }
      if (batch == kLanesAtMost) {
        hn::StoreU(join<kLanesAtMost>(get), d, sums + first);
        continue;
      }
      for (int64_t width = lanes(), left = batch; width > 1; width /= 2, left = (left + 1) / 2) {
        for (int64_t i = 0; i < left; i += 2) {
          hn::Store(Pairs()(get(i), get(std::min(i + 1, left - 1))), d, &partial[i / 2 * lanes()]);
        }
      }
      hn::StoreU(get(0), d, sums + first);
    }
  }

 private:
  static constexpr int64_t kLanesAtMost = hn::MaxLanes(Floats());
  static constexpr int64_t kLeafLevels = 3;
  static constexpr int64_t kLeafVectors = 1 << kLeafLevels;

  /// The sums of adjacent lanes: those of `first` in the lower half, and of `second` in the upper.
  struct Pairs {
    HWY_INLINE Vector operator()(Vector first, Vector second) const {
#if HWY_TARGET == HWY_SCALAR
      return add<kHalfSums>(first, second);
#else
      return add<kHalfSums>(hn::ConcatEven(Floats(), second, first),
                            hn::ConcatOdd(Floats(), second, first));
#endif
    }
  };

  /// Adding -0 changes nothing, not even a sign, so it lets an odd element move up.
  static HWY_INLINE Vector padding() { return hn::Set(Floats(), -0.0F); }

  template <int64_t kVectors, typename Get>
  static HWY_INLINE Vector join(const Get& get) {
#if HWY_TARGET == HWY_AVX2
    // Crossing between the halves of a vector is slow, and only the last level needs to.
    if constexpr (kVectors == 8) {
      const auto pairsInHalves = [](Vector a, Vector b) HWY_ATTR {
        return add<kHalfSums>(Vector{_mm256_shuffle_ps(a.raw, b.raw, _MM_SHUFFLE(2, 0, 2, 0))},
                              Vector{_mm256_shuffle_ps(a.raw, b.raw, _MM_SHUFFLE(3, 1, 3, 1))});
      };
      const Vector first = subtree<4>(pairsInHalves, get);
      const Vector second = subtree<4>(pairsInHalves, get, 4);
      return add<kHalfSums>(hn::ConcatLowerLower(Floats(), second, first),
                            hn::ConcatUpperUpper(Floats(), second, first));
    }
#endif
    return subtree<kVectors>(Pairs(), get);
  }

  template <int64_t kVectors>
  static HWY_INLINE Vector leaf(const Element<kType>* values) {
    return join<kVectors>([&](int64_t i) HWY_ATTR { return load<kType>(values + i * lanes()); });
  }

  /// A vector whose lanes, summed as a tree, give the sum of the values.
  static HWY_INLINE Vector laneSums(const Element<kType>* values, int64_t count,
                                    const Element<kType>* end) {
    const Floats d;
    const int64_t whole = count / lanes();
    HWY_ALIGN std::array<float, 64 * kMostLanes> waiting;
    float* top = waiting.data();
    for (int64_t done = 0; done < whole / kLeafVectors; ++done) {
      Vector sums = leaf<kLeafVectors>(values + done * kLeafVectors * lanes());
      for (int64_t carry = done; carry % 2 == 1; carry /= 2) {
        sums = Pairs()(hn::Load(d, top -= lanes()), sums);
      }
      hn::Store(sums, d, top);
      top += lanes();
    }

    // What is left is joined from the right, one level for each bit of `whole`.
    Vector right = padding();
    bool hasRight = count % lanes() != 0;
    if (hasRight) {
      right = hn::IfThenElse(hn::FirstN(d, count % lanes()),
                             loadBefore<kType>(values + whole * lanes(), end), right);
    }
    const auto climb = [&](int64_t level, const auto& left) HWY_ATTR {
      if (((whole >> level) & 1) != 0) {
        right = hasRight || (whole >> level) > 1 ? Pairs()(left(), right) : left();
        hasRight = true;
      } else if (hasRight && (whole >> level) > 0) {
        right = Pairs()(right, padding());
      }
    };
    const Element<kType>* rest = values + whole / kLeafVectors * kLeafVectors * lanes();
    climb(0, [&]() HWY_ATTR { return leaf<1>(rest + (whole & 6) * lanes()); });
    climb(1, [&]() HWY_ATTR { return leaf<2>(rest + (whole & 4) * lanes()); });
    climb(2, [&]() HWY_ATTR { return leaf<4>(rest); });
    for (int64_t level = kLeafLevels; (whole >> level) > 0; ++level) {
      climb(level, [&]() HWY_ATTR { return hn::Load(d, top -= lanes()); });
    }
    return right;
  }
};

/// Sums lines of values element by element, as they arrive.
template <bool kHalfSums>
class LineTree {
 public:
  /// `levels` has a line of `stride` floats for each bit of the count.
  LineTree(float* levels, int64_t stride, int64_t length)
      : levels_(levels), stride_(stride), length_(length) {}

  /// The count so far must be a multiple of `kLines`. Nothing at or after `end` is read.
  template <SourceType kType, size_t kLines>
  HWY_INLINE void push(const std::array<const Element<kType>*, kLines>& lines,
                       const Element<kType>* end) {
    constexpr int kFirstLevel = std::countr_zero(kLines);
    const int lastLevel = kFirstLevel + std::countr_one(count_ >> kFirstLevel);
    const auto join = [](Vector a, Vector b) HWY_ATTR { return add<kHalfSums>(a, b); };
    const auto settle = [&](int64_t at, Vector sums) HWY_ATTR {
      for (int level = kFirstLevel; level < lastLevel; ++level) {
        sums = join(hn::Load(Floats(), line(level) + at), sums);
      }
      hn::Store(sums, Floats(), line(lastLevel) + at);
    };
    int64_t at = 0;
    for (; at + lanes() <= length_; at += lanes()) {
      settle(at,
             subtree<kLines>(join, [&](int64_t i) HWY_ATTR { return load<kType>(lines[i] + at); }));
    }
    if (at < length_) {
      settle(at, subtree<kLines>(join, [&](int64_t i) HWY_ATTR {
               return loadBefore<kType>(lines[i] + at, end);
             }));
    }
    count_ += kLines;
  }

  /// Joins what waits, and starts anew. The sums stay until the next push.
  HWY_INLINE const float* finish() {
    float* sums = line(std::countr_zero(count_));
    while ((count_ &= count_ - 1) != 0) {
      const float* left = line(std::countr_zero(count_));
      for (int64_t at = 0; at < length_; at += lanes()) {
        hn::Store(add<kHalfSums>(hn::Load(Floats(), left + at), hn::Load(Floats(), sums + at)),
                  Floats(), sums + at);
      }
    }
    return sums;
  }

 private:
  float* line(int level) const { return levels_ + level * stride_; }

  float* levels_;
  int64_t stride_;
  int64_t length_;
  uint64_t count_ = 0;
};

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
