#include "ascend/model.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/arithmetic.h"

namespace tilescope::ascend {
namespace {

constexpr std::string_view kSelectorName = "ascend_mbatch_shape_data";
constexpr auto kUnusedIndex = static_cast<size_t>(-1);

size_t bytesOfTensor(std::span<const int64_t> dims, DataType type) {
  return saturatingMul(saturatingProduct(dims), bytesOf(type));
}

}  // namespace

Result<std::unique_ptr<Model>> Model::load(const Cann& cann, const char* path) {
  if (!ModelApi::get()) return Failure(ModelApi::get().error());
  const ModelApi& api = *ModelApi::get();
  std::unique_ptr<Model> model(new Model(cann, api));
  uint32_t id = 0;
  TS_TRY(cann.call(api.load, path, &id));
  model->id_ = id;
  model->desc_ = api.createDesc.address();
  TS_TRY(cann.call(api.fillDesc, model->desc_, id));
  TS_TRY(model->readInputs());
  if (model->selector_) model->readGears();
  return model;
}

Model::~Model() {
  if (cann_.hasFaulted) return;
  if (desc_ != nullptr) api_.destroyDesc.address(desc_);
  if (id_) api_.unload.address(*id_);
}

Status Model::readInputs() {
  for (size_t i = 0; i < api_.inputCount.address(desc_); ++i) {
    const char* name = api_.inputName.address(desc_, i);
    if (name == kSelectorName) {
      selector_ = i;
      continue;
    }
    ModelApi::Dims dims{};
    TS_TRY(cann_.call(api_.inputDims, desc_, i, &dims));
    dims_.insert(dims_.end(), dims.dims.begin(), dims.dims.begin() + dims.count);
    inputs_.push_back(
        {name, nameOf(aclDataType(api_.inputType.address(desc_, i))).data(), nullptr, dims.count});
  }
  const int64_t* next = dims_.data();
  for (TsTensor& input : inputs_) input.dims = std::exchange(next, next + input.rank);
  if (std::ranges::count(dims_, -1) > 0) kind_ = Kind::Range;
  for (size_t i = 0; i < api_.outputCount.address(desc_); ++i) {
    if (api_.outputBytes.address(desc_, i) == 0) kind_ = Kind::Range;
  }
  return {};
}

void Model::addGear(std::span<const uint64_t> sizes) {
  size_t used = 0;
  for (const int64_t dim : dims_)
    gears_.push_back(dim >= 0 ? dim : static_cast<int64_t>(sizes[used++ % sizes.size()]));
}

// A query for another kind of gears gives none, or fails.
void Model::readGears() {
  ModelApi::Batches batches{};
  ModelApi::ImageSizes images{};
  size_t count = 0;
  if (cann_.call(api_.gearCount, desc_, kUnusedIndex, &count) && count > 0) {
    kind_ = Kind::AnyGears;
    std::vector<ModelApi::Dims> gears(count);
    if (!cann_.call(api_.gears, desc_, kUnusedIndex, gears.data(), count)) return;
    for (const ModelApi::Dims& gear : gears)
      gears_.insert(gears_.end(), gear.dims.begin(), gear.dims.begin() + dims_.size());
  } else if (cann_.call(api_.batches, desc_, &batches) && batches.count > 0) {
    kind_ = Kind::BatchGears;
    for (size_t i = 0; i < batches.count; ++i) addGear({&batches.sizes[i], 1});
  } else if (cann_.call(api_.imageSizes, desc_, kUnusedIndex, &images)) {
    kind_ = Kind::ImageGears;
    for (size_t i = 0; i < images.count; ++i) addGear(images.sizes[i]);
  }
}

TsModelInfo Model::info() const {
  return {inputs_.data(), inputs_.size(), gears_.data(),
          dims_.empty() ? 0 : gears_.size() / dims_.size()};
}

Result<std::unique_ptr<Model::Job>> Model::Job::prepare(const Model& model,
                                                        const TsTensor* inputs) {
  const ModelApi& api = model.api_;
  std::unique_ptr<Job> job(new Job(model));
  job->inputs_ = api.createDataset.address();
  job->outputs_ = api.createDataset.address();
  for (size_t i = 0; i < api.inputCount.address(model.desc_); ++i) {
    if (i == model.selector_)
      TS_TRY(job->addBuffer(job->inputs_, api.inputBytes.address(model.desc_, i)));
    if (i != model.selector_) TS_TRY(job->addInput(i, *inputs++));
  }
  bool lendsOutputs = false;
  for (size_t i = 0; i < api.outputCount.address(model.desc_); ++i) {
    const size_t bytes = api.outputBytes.address(model.desc_, i);
    TS_TRY(job->addBuffer(job->outputs_, bytes));
    lendsOutputs |= bytes == 0;
  }
  if (lendsOutputs) TS_TRY(job->replaceLentOutputs());
  return job;
}

Model::Job::~Job() {
  if (cann_.hasFaulted) return;
  for (Handle buffer : buffers_) {
    void* memory = api_.bufferAddress.address(buffer);
    api_.destroyBuffer.address(buffer);
    if (memory != nullptr) cann_.release.address(memory);
  }
  for (Handle dataset : {inputs_, outputs_}) api_.destroyDataset.address(dataset);
}

Result<Handle> Model::Job::addBuffer(Handle dataset, size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) TS_TRY(cann_.call(cann_.allocate, &memory, bytes, kHugePagesFirst));
  buffers_.push_back(api_.createBuffer.address(memory, bytes));
  TS_TRY(cann_.call(api_.addBuffer, dataset, buffers_.back()));
  return buffers_.back();
}

Status Model::Job::addInput(size_t index, const TsTensor& input) {
  const int type = api_.inputType.address(model_.desc_, index);
  const size_t bytes = bytesOfTensor({input.dims, input.rank}, aclDataType(type));
  // With gears, the size that the model reports is that of the largest.
  const size_t room = std::max({bytes, api_.inputBytes.address(model_.desc_, index), size_t{1}});
  void* memory = api_.bufferAddress.address(TS_TRY(addBuffer(inputs_, room)));
  if (bytes > 0) TS_TRY(cann_.call(cann_.copy, memory, room, input.data, bytes, kHostToDevice));
  dims_.insert(dims_.end(), input.dims, input.dims + input.rank);
  if (model_.kind_ != Kind::Range) return {};
  const std::unique_ptr<void, void (*)(Handle)> shape(
      api_.createShape.address(type, static_cast<int>(input.rank), input.dims, kPlainFormat),
      api_.destroyShape.address);
  return cann_.call(api_.setShape, inputs_, shape.get(), index);
}

// Memory that ACL allocates costs a copy in each run, so one run only serves to learn the sizes.
Status Model::Job::replaceLentOutputs() {
  TS_TRY(run());
  const size_t count = api_.outputCount.address(model_.desc_);
  for (size_t i = 0; i < count; ++i) {
    if (api_.outputBytes.address(model_.desc_, i) != 0) continue;
    Handle buffer = buffers_[buffers_.size() - count + i];
    // A random node can make the next output longer.
    const size_t room = 2 * api_.bytesOf.address(api_.shapeIn.address(outputs_, i)) + 32;
    if (void* lent = api_.bufferAddress.address(buffer)) TS_TRY(cann_.call(cann_.release, lent));
    TS_TRY(cann_.call(api_.updateBuffer, buffer, nullptr, size_t{0}));
    void* memory = nullptr;
    TS_TRY(cann_.call(cann_.allocate, &memory, room, kHugePagesFirst));
    TS_TRY(cann_.call(api_.updateBuffer, buffer, memory, room));
  }
  return {};
}

Status Model::Job::selectGear() const {
  if (!model_.selector_) return {};
  const size_t first = std::ranges::find(model_.dims_, -1) - model_.dims_.begin();
  const auto sizeAt = [&](size_t place) {
    return static_cast<uint64_t>(place < dims_.size() ? dims_[place] : 0);
  };
  if (model_.kind_ == Kind::BatchGears)
    return cann_.call(api_.setBatch, *model_.id_, inputs_, *model_.selector_, sizeAt(first));
  if (model_.kind_ == Kind::ImageGears)
    return cann_.call(api_.setImageSize, *model_.id_, inputs_, *model_.selector_, sizeAt(first),
                      sizeAt(first + 1));
  ModelApi::Dims gear{.count = std::min(dims_.size(), ModelApi::kMostEntries)};
  std::copy_n(dims_.begin(), gear.count, gear.dims.begin());
  return cann_.call(api_.setGear, *model_.id_, inputs_, *model_.selector_, &gear);
}

Result<double> Model::Job::run() const {
  // Another job may have chosen another gear since.
  TS_TRY(selectGear());
  const auto start = std::chrono::steady_clock::now();
  const int code = api_.execute.address(*model_.id_, inputs_, outputs_);
  const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
  TS_TRY(cann_.check(api_.execute.name, code));
  return taken.count();
}

Result<std::vector<int64_t>> Model::Job::outputShape(size_t index) const {
  if (model_.kind_ != Kind::Range) {
    ModelApi::Dims dims{};
    TS_TRY(cann_.call(api_.outputDims, model_.desc_, index, &dims));
    std::vector<int64_t> shape(dims.dims.begin(), dims.dims.begin() + dims.count);
    if (std::ranges::count(shape, -1) == 0) return shape;
  }
  Handle described = api_.shapeIn.address(outputs_, index);
  if (described == nullptr)
    return fail(Errc::DeviceFailed, "ACL gives no shape for output {}", index);
  std::vector<int64_t> shape(api_.rankOf.address(described));
  for (size_t axis = 0; axis < shape.size(); ++axis)
    TS_TRY(cann_.call(api_.sizeOf, described, axis, &shape[axis]));
  return shape;
}

Result<std::span<const TsTensor>> Model::Job::readOutputs() {
  const size_t count = api_.outputCount.address(model_.desc_);
  results_.clear();
  resultStorage_.assign(count, {});
  for (size_t i = 0; i < count; ++i) {
    auto& [shape, bytes] = resultStorage_[i];
    const DataType type = aclDataType(api_.outputType.address(model_.desc_, i));
    shape = TS_TRY(outputShape(i));
    bytes.resize(bytesOfTensor(shape, type));
    const void* memory = api_.bufferAddress.address(buffers_[buffers_.size() - count + i]);
    if (!bytes.empty())
      TS_TRY(
          cann_.call(cann_.copy, bytes.data(), bytes.size(), memory, bytes.size(), kDeviceToHost));
    results_.push_back(
        {"an output", nameOf(type).data(), shape.data(), shape.size(), bytes.data()});
  }
  return results_;
}

}  // namespace tilescope::ascend
