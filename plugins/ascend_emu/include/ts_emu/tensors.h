// Tensors in a core's own memories and in global memory.
#pragma once

#include "ts_emu/types.h"

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS };
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC };
enum class CacheMode : uint8_t { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL };
enum class CacheRwMode : uint8_t { READ = 1, WRITE, RW };

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t rank, const uint32_t extents[], DataFormat format = DataFormat::ND)
      : ShapeInfo(rank, extents, rank, extents, format) {}
  ShapeInfo(uint8_t rank, const uint32_t extents[], uint8_t originalRank,
            const uint32_t originalExtents[], DataFormat format)
      : shapeDim(rank), originalShapeDim(originalRank), dataFormat(format) {
    for (int i = 0; i < rank && i < 8; ++i) shape[i] = extents[i];
    for (int i = 0; i < originalRank && i < 8; ++i) originalShape[i] = originalExtents[i];
  }

  uint8_t shapeDim = 0, originalShapeDim = 0;
  uint32_t shape[8] = {}, originalShape[8] = {};
  DataFormat dataFormat = DataFormat::ND;
};

}  // namespace AscendC

namespace ts_emu {

constexpr Space spaceOf(AscendC::TPosition position) {
  using AscendC::TPosition;
  switch (position) {
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1: return Space::L1;
    case TPosition::A2: return Space::L0A;
    case TPosition::B2: return Space::L0B;
    case TPosition::CO1: return Space::L0C;
    case TPosition::C2: return Space::Bias;
    default: return Space::Ub;
  }
}

/// What tensors in both memories can do.
template <typename T>
class Tensor {
 public:
  using PrimType = T;

  T GetValue(uint64_t index, TS_HERE) const {
    T value;
    __builtin_memcpy(&value, core->access(emuAt(index), sizeof(T), false, where), sizeof(T));
    if constexpr (kIsPacked) value = T(index % 2 == 0 ? value.storage : value.storage >> 4);
    return value;
  }
  template <typename Value>
  void SetValue(uint64_t index, Value given, TS_HERE) const {
    auto value = static_cast<T>(given);
    void* bytes = core->access(emuAt(index), sizeof(T), true, where);
    if constexpr (kIsPacked) {
      const int shift = index % 2 == 0 ? 0 : 4;
      const int kept = *static_cast<uint8_t*>(bytes) & (0xf0 >> shift);
      value.storage = static_cast<int8_t>(kept | (value.storage & 15) << shift);
    }
    __builtin_memcpy(bytes, &value, sizeof(T));
  }
  /// It cannot know whether the kernel writes, and counts as a read.
  T& operator()(uint64_t index, TS_HERE) const {
    return *static_cast<T*>(core->access(emuAt(index), sizeof(T), false, where));
  }

  void SetShapeInfo(const AscendC::ShapeInfo& shape) { shape_ = shape; }
  AscendC::ShapeInfo GetShapeInfo() const { return shape_; }

  Local emuAt(uint64_t index) const {
    Local place = emuPlace;
    const auto bits = static_cast<int64_t>(index * kElement<T>.bits);
    place.address += bits / 8;
    place.bits = place.bits > bits ? place.bits - bits : 0;
    return place;
  }
  Operand emuOperand(int32_t blockStride = 1, int32_t repeatStride = Operand::kDense) const {
    return {emuPlace, kElement<T>, blockStride, repeatStride};
  }

  Local emuPlace;

 private:
  static constexpr bool kIsPacked = std::is_same_v<T, int4b_t>;

  AscendC::ShapeInfo shape_;
};

/// The right side of `d = a + b`.
struct PendingCall {
  Op op;
  Operand a, b;
  int64_t mode = 0;
};

}  // namespace ts_emu

namespace AscendC {

template <typename T>
class LocalTensor : public ts_emu::Tensor<T> {
 public:
  LocalTensor() = default;
  explicit LocalTensor(const ts_emu::Local& place) { this->emuPlace = place; }
  LocalTensor(TPosition position, uint32_t address, uint32_t count) {
    const int64_t bits = int64_t{count} * ts_emu::kElement<T>.bits;
    this->emuPlace = {ts_emu::spaceOf(position), -1,  0, true, address,
                      address + (bits + 7) / 8,  bits};
  }

  LocalTensor operator[](uint32_t index) const { return LocalTensor(this->emuAt(index)); }
  template <typename U>
  LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(this->emuPlace);
  }

  uint32_t GetSize() const { return this->emuPlace.bits / ts_emu::kElement<T>.bits; }
  void SetSize(uint32_t count) { this->emuPlace.bits = int64_t{count} * ts_emu::kElement<T>.bits; }
  uint64_t GetPhyAddr(uint32_t index = 0) const {
    return reinterpret_cast<uint64_t>(ts_emu::core->ubStart()) + this->emuAt(index).address;
  }

  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  void operator=(const ts_emu::PendingCall& call) const {
    const bool compares = call.op == ts_emu::Op::Compare;
    const uint64_t count = compares ? call.a.place.bits / call.a.element.bits : GetSize();
    ts_emu::execute(call.op, {this->emuOperand(), call.a, call.b},
                    {ts_emu::Lanes::Form::Count, count}, {ts_emu::whole(call.mode)},
                    ts_emu::Where());
  }
};

template <typename T>
class GlobalTensor : public ts_emu::Tensor<T> {
 public:
  GlobalTensor() { this->emuPlace.space = ts_emu::Space::Global; }

  /// `count` is no bound.
  void SetGlobalBuffer(T* address, uint64_t count = 0) {
    this->emuPlace.address = reinterpret_cast<int64_t>(address);
    this->emuPlace.bits = static_cast<int64_t>(count * ts_emu::kElement<T>.bits);
  }
  GlobalTensor operator[](uint64_t index) const {
    GlobalTensor view;
    view.emuPlace = this->emuAt(index);
    return view;
  }
  template <typename U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> view;
    view.emuPlace = this->emuPlace;
    return view;
  }

  uint64_t GetSize() const { return this->emuPlace.bits / ts_emu::kElement<T>.bits; }
  T* GetPhyAddr(uint64_t index = 0) const {
    return reinterpret_cast<T*>(this->emuAt(index).address);  // NOLINT(performance-no-int-to-ptr)
  }
  template <CacheRwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    this->emuPlace.bypassesL2 = mode == CacheMode::CACHE_MODE_DISABLE;
  }
};

/// Hands out a memory from address 0, with no rounding.
template <Hardware kMemory = Hardware::UB>
class LocalMemAllocator {
 public:
  template <TPosition kPosition, typename T>
  LocalTensor<T> Alloc(uint32_t count) {
    const LocalTensor<T> tensor(kPosition, next_, count);
    next_ = tensor.emuPlace.limit;
    return tensor;
  }
  template <TPosition kPosition, typename T, uint32_t kCount>
  LocalTensor<T> Alloc() {
    return Alloc<kPosition, T>(kCount);
  }
  template <typename T>
  LocalTensor<T> Alloc(uint32_t count) {
    return Alloc<kUsualPosition, T>(count);
  }
  template <typename T, uint32_t kCount>
  LocalTensor<T> Alloc() {
    return Alloc<kUsualPosition, T>(kCount);
  }
  uint32_t GetCurAddr() const { return next_; }

 private:
  /// In the order of `Hardware`.
  static constexpr TPosition kPositions[7] = {TPosition::GM, TPosition::VECCALC, TPosition::A1,
                                              TPosition::A2, TPosition::B2,      TPosition::CO1,
                                              TPosition::C2};
  static constexpr TPosition kUsualPosition = kPositions[static_cast<int>(kMemory)];

  uint32_t next_ = 0;
};

}  // namespace AscendC
