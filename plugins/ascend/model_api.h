#pragma once

#include <array>

#include "ascend/cann.h"

namespace tilescope::ascend {

/// ACL's interface for compiled models. It is bound apart from that for kernels, since CANN 8.0
/// already has all of it.
struct ModelApi {
  static constexpr size_t kMostEntries = 128;
  struct Dims {
    std::array<char, kMostEntries> name;
    size_t count;
    std::array<int64_t, kMostEntries> dims;
  };
  struct Batches {
    size_t count;
    std::array<uint64_t, kMostEntries> sizes;
  };
  struct ImageSizes {
    size_t count;
    std::array<std::array<uint64_t, 2>, kMostEntries> sizes;
  };

  static const Result<ModelApi>& get();

  Function<int(const char*, uint32_t*)> load{"aclmdlLoadFromFile"};
  Function<int(uint32_t)> unload{"aclmdlUnload"};
  Function<Handle()> createDesc{"aclmdlCreateDesc"};
  Function<int(Handle, uint32_t)> fillDesc{"aclmdlGetDesc"};
  Function<int(Handle)> destroyDesc{"aclmdlDestroyDesc"};

  Function<size_t(Handle)> inputCount{"aclmdlGetNumInputs"};
  Function<size_t(Handle)> outputCount{"aclmdlGetNumOutputs"};
  Function<const char*(Handle, size_t)> inputName{"aclmdlGetInputNameByIndex"};
  Function<size_t(Handle, size_t)> inputBytes{"aclmdlGetInputSizeByIndex"};
  Function<size_t(Handle, size_t)> outputBytes{"aclmdlGetOutputSizeByIndex"};
  Function<int(Handle, size_t)> inputType{"aclmdlGetInputDataType"};
  Function<int(Handle, size_t)> outputType{"aclmdlGetOutputDataType"};
  Function<int(Handle, size_t, Dims*)> inputDims{"aclmdlGetInputDims"};
  Function<int(Handle, size_t, Dims*)> outputDims{"aclmdlGetCurOutputDims"};

  Function<Handle(void*, size_t)> createBuffer{"aclCreateDataBuffer"};
  Function<int(Handle, void*, size_t)> updateBuffer{"aclUpdateDataBuffer"};
  Function<void*(Handle)> bufferAddress{"aclGetDataBufferAddr"};
  Function<int(Handle)> destroyBuffer{"aclDestroyDataBuffer"};
  Function<Handle()> createDataset{"aclmdlCreateDataset"};
  Function<int(Handle, Handle)> addBuffer{"aclmdlAddDatasetBuffer"};
  Function<int(Handle)> destroyDataset{"aclmdlDestroyDataset"};

  Function<int(Handle, Batches*)> batches{"aclmdlGetDynamicBatch"};
  Function<int(Handle, size_t, ImageSizes*)> imageSizes{"aclmdlGetDynamicHW"};
  Function<int(Handle, size_t, size_t*)> gearCount{"aclmdlGetInputDynamicGearCount"};
  Function<int(Handle, size_t, Dims*, size_t)> gears{"aclmdlGetInputDynamicDims"};
  Function<int(uint32_t, Handle, size_t, uint64_t)> setBatch{"aclmdlSetDynamicBatchSize"};
  Function<int(uint32_t, Handle, size_t, uint64_t, uint64_t)> setImageSize{
      "aclmdlSetDynamicHWSize"};
  Function<int(uint32_t, Handle, size_t, const Dims*)> setGear{"aclmdlSetInputDynamicDims"};

  Function<Handle(int, int, const int64_t*, int)> createShape{"aclCreateTensorDesc"};
  Function<void(Handle)> destroyShape{"aclDestroyTensorDesc"};
  Function<int(Handle, Handle, size_t)> setShape{"aclmdlSetDatasetTensorDesc"};
  Function<Handle(Handle, size_t)> shapeIn{"aclmdlGetDatasetTensorDesc"};
  Function<size_t(Handle)> rankOf{"aclGetTensorDescNumDims"};
  Function<int(Handle, size_t, int64_t*)> sizeOf{"aclGetTensorDescDimV2"};
  Function<size_t(Handle)> bytesOf{"aclGetTensorDescSize"};

  Function<int(uint32_t, Handle, Handle)> execute{"aclmdlExecute"};
};

}  // namespace tilescope::ascend
