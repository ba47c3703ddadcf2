// The calls of libascendcl.so for compiled models. A model is the JSON that the fake `atc` writes:
// its tensors are float32, and each output is the Relu of the input in the same place.

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "fake_cann/fake.h"

namespace fake_cann {

FAKE_API int aclrtMalloc(void** memory, size_t bytes, int policy);

namespace {

constexpr int kBadParameter = 100000, kBadFile = 100009, kNotAGear = 100013;
constexpr size_t kSelectorBytes = 64;
constexpr auto kUnused = static_cast<size_t>(-1);

struct Dims {
  char name[128];
  size_t count;
  int64_t dims[128];
};
struct Batches {
  size_t count;
  uint64_t sizes[128];
};
struct ImageSizes {
  size_t count;
  uint64_t sizes[128][2];
};

size_t bytesOf(const Integers& shape) {
  if (std::ranges::count(shape, -1) > 0) return 0;
  return std::reduce(shape.begin(), shape.end(), int64_t{sizeof(float)}, std::multiplies());
}

struct Model {
  std::vector<std::string> names;
  std::vector<Integers> shapes, gears;
  std::string gearFlag;
  float offset = 0;
  /// With no setter, the largest gear runs.
  Integers gear;

  std::vector<Integers> shapesAt(const Integers& sizes) const {
    std::vector<Integers> result = shapes;
    size_t used = 0;
    for (Integers& shape : result) {
      for (int64_t& dim : shape) {
        if (dim == -1 && !sizes.empty()) dim = sizes[used++ % sizes.size()];
      }
    }
    return result;
  }
  Integers joinedShapesAt(const Integers& sizes) const {
    Integers joined;
    for (const Integers& shape : shapesAt(sizes))
      joined.insert(joined.end(), shape.begin(), shape.end());
    return joined;
  }
  size_t mostBytes(size_t index) const {
    size_t most = bytesOf(shapes.at(index));
    for (const Integers& each : gears) most = std::max(most, bytesOf(shapesAt(each)[index]));
    return most;
  }
  bool isRange() const { return gears.empty() && std::ranges::count(joinedShapesAt({}), -1) > 0; }
};

struct Buffer {
  void* memory;
  size_t bytes;
};
struct Dataset {
  std::vector<Buffer*> buffers;
  std::map<size_t, Integers> shapes;
};

std::map<uint32_t, Model> models;
uint32_t lastId = 0;

Model& described(Handle desc) { return models.at(*static_cast<uint32_t*>(desc)); }

int fillDims(const Integers& shape, Dims* dims) {
  dims->count = shape.size();
  std::ranges::copy(shape, dims->dims);
  return 0;
}

int selectGear(uint32_t id, const Dataset* inputs, size_t index, std::string_view flag,
               const Integers& sizes) {
  Model& model = models.at(id);
  require(model.gearFlag == flag && index == model.names.size() &&
              isDeviceMemory(inputs->buffers.at(index)->memory, kSelectorBytes),
          "a setter matches the flag of atc, and gets the selector, which has device memory");
  for (const Integers& gear : model.gears) {
    if ((flag == "dynamic_dims" ? model.joinedShapesAt(gear) : gear) != sizes) continue;
    model.gear = gear;
    return 0;
  }
  return failWith(kNotAGear, "the sizes are not a gear");
}

int compute(const Model& model, const Integers& shape, const Buffer& input, Buffer& output) {
  const size_t bytes = bytesOf(shape);
  if (output.memory == nullptr && model.isRange()) {
    if (const int code = aclrtMalloc(&output.memory, bytes, 0)) return code;
    output.bytes = bytes;
  }
  if (input.bytes < bytes || output.bytes < bytes)
    return failWith(kBadParameter, "a buffer is too small");
  require(isDeviceMemory(input.memory, bytes) && isDeviceMemory(output.memory, bytes),
          "a model's buffers are device memory");
  const auto* values = static_cast<const float*>(input.memory);
  const size_t count = bytes / sizeof(float);
  std::transform(values, values + count, static_cast<float*>(output.memory),
                 [&](float value) { return std::max(value, 0.0F) + model.offset; });
  return 0;
}

}  // namespace

FAKE_API int aclmdlLoadFromFile(const char* path, uint32_t* id) {
  FAKE_ENTER();
  // Whatever follows the JSON stands for the weights.
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  const auto json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) return failWith(kBadFile, "this is no compiled model");
  Model& model = models[*id = ++lastId];
  for (const auto& input : json["inputs"]) {
    model.names.push_back(input["name"]);
    model.shapes.push_back(input["dims"]);
  }
  json["gears"].get_to(model.gears);
  model.gearFlag = json["gear_flag"];
  model.offset = json["offset"];
  if (!model.gears.empty()) model.gear = std::ranges::max(model.gears);
  return 0;
}

FAKE_API int aclmdlUnload(uint32_t id) {
  FAKE_ENTER();
  require(models.erase(id) == 1, "a model is unloaded once");
  return 0;
}

FAKE_API Handle aclmdlCreateDesc() { return new uint32_t(0); }
FAKE_API int aclmdlGetDesc(uint32_t* desc, uint32_t id) {
  *desc = id;
  return enter(__func__);
}
FAKE_API int aclmdlDestroyDesc(const uint32_t* desc) {
  delete desc;
  return 0;
}

FAKE_API size_t aclmdlGetNumInputs(Handle desc) {
  return described(desc).names.size() + (described(desc).gears.empty() ? 0 : 1);
}
FAKE_API size_t aclmdlGetNumOutputs(Handle desc) { return described(desc).names.size(); }
FAKE_API const char* aclmdlGetInputNameByIndex(Handle desc, size_t index) {
  const auto& names = described(desc).names;
  return index < names.size() ? names[index].c_str() : "ascend_mbatch_shape_data";
}
FAKE_API size_t aclmdlGetInputSizeByIndex(Handle desc, size_t index) {
  return index < described(desc).names.size() ? described(desc).mostBytes(index) : kSelectorBytes;
}
FAKE_API size_t aclmdlGetOutputSizeByIndex(Handle desc, size_t index) {
  return described(desc).mostBytes(index);
}
FAKE_API int aclmdlGetInputDataType(Handle /*desc*/, size_t /*index*/) { return 0; }
FAKE_API int aclmdlGetOutputDataType(Handle /*desc*/, size_t /*index*/) { return 0; }
FAKE_API int aclmdlGetInputDims(Handle desc, size_t index, Dims* dims) {
  return fillDims(described(desc).shapes.at(index), dims);
}
FAKE_API int aclmdlGetCurOutputDims(Handle desc, size_t index, Dims* dims) {
  return fillDims(described(desc).shapesAt(described(desc).gear).at(index), dims);
}

FAKE_API Buffer* aclCreateDataBuffer(void* memory, size_t bytes) {
  return new Buffer{memory, bytes};
}
FAKE_API int aclUpdateDataBuffer(Buffer* buffer, void* memory, size_t bytes) {
  *buffer = {memory, bytes};
  return 0;
}
FAKE_API void* aclGetDataBufferAddr(const Buffer* buffer) { return buffer->memory; }
FAKE_API int aclDestroyDataBuffer(const Buffer* buffer) {
  delete buffer;
  return 0;
}
FAKE_API Dataset* aclmdlCreateDataset() { return new Dataset; }
FAKE_API int aclmdlAddDatasetBuffer(Dataset* dataset, Buffer* buffer) {
  dataset->buffers.push_back(buffer);
  return 0;
}
FAKE_API int aclmdlDestroyDataset(const Dataset* dataset) {
  delete dataset;
  return 0;
}

FAKE_API int aclmdlGetDynamicBatch(Handle desc, Batches* batches) {
  batches->count = 0;
  if (described(desc).gearFlag != "dynamic_batch_size") return 0;
  for (const Integers& gear : described(desc).gears) batches->sizes[batches->count++] = gear[0];
  return 0;
}
FAKE_API int aclmdlGetDynamicHW(Handle desc, size_t unused, ImageSizes* images) {
  require(unused == kUnused, "the unused index is -1");
  images->count = 0;
  if (described(desc).gearFlag != "dynamic_image_size") return 0;
  for (const Integers& gear : described(desc).gears)
    std::ranges::copy(gear, images->sizes[images->count++]);
  return 0;
}
FAKE_API int aclmdlGetInputDynamicGearCount(Handle desc, size_t unused, size_t* count) {
  require(unused == kUnused, "the unused index is -1");
  *count = described(desc).gearFlag == "dynamic_dims" ? described(desc).gears.size() : 0;
  return 0;
}
FAKE_API int aclmdlGetInputDynamicDims(Handle desc, size_t unused, Dims* gears, size_t count) {
  const Model& model = described(desc);
  require(unused == kUnused && count == model.gears.size(), "there is room for every gear");
  for (const Integers& gear : model.gears) fillDims(model.joinedShapesAt(gear), gears++);
  return 0;
}
FAKE_API int aclmdlSetDynamicBatchSize(uint32_t id, Dataset* inputs, size_t index, int64_t batch) {
  FAKE_ENTER();
  return selectGear(id, inputs, index, "dynamic_batch_size", {batch});
}
FAKE_API int aclmdlSetDynamicHWSize(uint32_t id, Dataset* inputs, size_t index, int64_t height,
                                    int64_t width) {
  FAKE_ENTER();
  return selectGear(id, inputs, index, "dynamic_image_size", {height, width});
}
FAKE_API int aclmdlSetInputDynamicDims(uint32_t id, Dataset* inputs, size_t index,
                                       const Dims* dims) {
  FAKE_ENTER();
  return selectGear(id, inputs, index, "dynamic_dims",
                    Integers(dims->dims, dims->dims + dims->count));
}

FAKE_API Integers* aclCreateTensorDesc(int /*type*/, int rank, const int64_t* dims,
                                       int /*format*/) {
  return new Integers(dims, dims + rank);
}
FAKE_API void aclDestroyTensorDesc(const Integers* shape) { delete shape; }
FAKE_API int aclmdlSetDatasetTensorDesc(Dataset* dataset, const Integers* shape, size_t index) {
  FAKE_ENTER();
  dataset->shapes[index] = *shape;
  return 0;
}
FAKE_API Integers* aclmdlGetDatasetTensorDesc(Dataset* dataset, size_t index) {
  return dataset->shapes.contains(index) ? &dataset->shapes[index] : nullptr;
}
FAKE_API size_t aclGetTensorDescNumDims(const Integers* shape) { return shape->size(); }
FAKE_API int aclGetTensorDescDimV2(const Integers* shape, size_t axis, int64_t* size) {
  *size = shape->at(axis);
  return 0;
}
FAKE_API size_t aclGetTensorDescSize(const Integers* shape) { return bytesOf(*shape); }

FAKE_API int aclmdlExecute(uint32_t id, const Dataset* inputs, Dataset* outputs) {
  FAKE_ENTER();
  const Model& model = models.at(id);
  require(inputs->buffers.size() == aclmdlGetNumInputs(&id) &&
              outputs->buffers.size() == model.names.size(),
          "every input and output has a buffer");
  require(inputs->shapes.size() == (model.isRange() ? model.names.size() : 0),
          "a range model is told the shape of every input, and no other model is told any");
  for (size_t i = 0; i < model.names.size(); ++i) {
    const Integers shape = model.isRange() ? inputs->shapes.at(i) : model.shapesAt(model.gear)[i];
    if (const int code = compute(model, shape, *inputs->buffers[i], *outputs->buffers[i]))
      return code;
    if (model.isRange()) outputs->shapes[i] = shape;
  }
  return 0;
}

}  // namespace fake_cann
