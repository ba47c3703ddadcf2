// libnnopbase.so

#include <algorithm>

#include "fake_cann/fake.h"

namespace fake_cann {
namespace {

template <typename Object>
int destroy(Handle object) {
  require(isIdle(), "arguments are destroyed after synchronising");
  delete static_cast<Object*>(object);
  return 0;
}

}  // namespace

FAKE_API Handle aclCreateTensor(const int64_t* dims, uint64_t rank, int type,
                                const int64_t* strides, int64_t offset, int format,
                                const int64_t* storageDims, uint64_t storageRank, void* data) {
  if (enter(__func__) != 0) return nullptr;
  Integers stored(dims, dims + rank);
  Integers steps(strides, strides + rank);
  const bool isTransposed =
      rank > 1 && (steps.back() != 1 || (dims[rank - 2] != storageDims[rank - 2]));
  for (Integers* axes : {&stored, &steps}) {
    if (isTransposed) std::swap(axes->end()[-2], axes->back());
  }
  require(rank <= 8 && offset == 0 && format == 2 &&
              stored == Integers(storageDims, storageDims + storageRank),
          "a tensor is ND, of rank 8 at most, and is its own storage");
  int64_t stride = 1;
  for (uint64_t axis = rank; axis-- > 0; stride *= stored[axis])
    require(steps[axis] == stride, "strides count elements");
  return new Tensor{{dims, dims + rank}, type, data, isTransposed};
}

FAKE_API Handle aclCreateScalar(void* value, int type) {
  require(type == 0, "a scalar is a float");
  return new float(*static_cast<float*>(value));
}

FAKE_API Handle aclCreateIntArray(const int64_t* values, uint64_t count) {
  return new Integers(values, values + count);
}

FAKE_API Handle aclCreateTensorList(const Handle* tensors, uint64_t count) {
  auto* list = new TensorList;
  for (uint64_t i = 0; i < count; ++i) list->push_back(static_cast<Tensor*>(tensors[i]));
  return list;
}

FAKE_API int aclDestroyTensor(Handle tensor) { return destroy<Tensor>(tensor); }
FAKE_API int aclDestroyScalar(Handle scalar) { return destroy<float>(scalar); }
FAKE_API int aclDestroyIntArray(Handle integers) { return destroy<Integers>(integers); }

FAKE_API int aclDestroyTensorList(Handle list) {
  for (Tensor* tensor : *static_cast<TensorList*>(list)) destroy<Tensor>(tensor);
  return destroy<TensorList>(list);
}

}  // namespace fake_cann
