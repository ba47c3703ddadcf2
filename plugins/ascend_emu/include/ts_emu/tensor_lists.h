// Parameters that are lists of tensors. Such a parameter points at 64-bit words: the byte offset of
// the addresses, then each tensor's rank and extents, and then the addresses.
#pragma once

#include "ts_emu/tensors.h"

namespace AscendC {

template <typename T>
class TensorDesc {
 public:
  void SetShapeAddr(uint64_t* room) { shape_ = room; }
  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t axis) const { return shape_[axis]; }
  T* GetDataPtr() const { return data_; }

 private:
  friend class ListTensorDesc;

  uint64_t rank_ = 0, index_ = 0;
  uint64_t* shape_ = nullptr;
  T* data_ = nullptr;
};

class ListTensorDesc {
 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* list, uint32_t bytes = ~0U, uint32_t count = ~0U) {
    Init(list, bytes, count);
  }

  void Init(void* list, uint32_t /*bytes*/ = ~0U, uint32_t /*count*/ = ~0U) {
    words_ = static_cast<const uint64_t*>(list);
  }

  uint32_t GetSize() const { return (addressesAt() - 1) / (1 + rank()); }

  template <typename T>
  T* GetDataPtr(uint32_t index, TS_HERE) const {
    if (index >= GetSize()) ts_emu::core->trap("index < GetSize()", where);
    return reinterpret_cast<T*>(
        words_[addressesAt() + index]);  // NOLINT(performance-no-int-to-ptr)
  }

  template <typename T>
  void GetDesc(TensorDesc<T>& tensor, uint32_t index, TS_HERE) const {
    tensor.data_ = GetDataPtr<T>(index, where);
    tensor.rank_ = rank();
    tensor.index_ = index;
    for (uint32_t axis = 0; tensor.shape_ != nullptr && axis < rank(); ++axis)
      tensor.shape_[axis] = words_[2 + index * (1 + rank()) + axis];
  }

 private:
  uint64_t addressesAt() const { return words_[0] / 8; }
  uint32_t rank() const { return static_cast<uint32_t>(words_[1]); }

  const uint64_t* words_ = nullptr;
};

}  // namespace AscendC
