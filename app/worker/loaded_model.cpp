#include "worker/loaded_model.h"

#include <algorithm>

namespace tilescope {
namespace {

Result<DataType> typeOf(const TsTensor& tensor) {
  const DataType type = parseDataType(tensor.type).value_or(DataType::Undefined);
  if (Array::supports(type)) return type;
  return fail(Errc::Unsupported, "{} has a type that Tilescope cannot fill or check", tensor.name);
}

}  // namespace

Result<LoadedModel> LoadedModel::load(Device& device, const std::filesystem::path& file) {
  if (device.extensions().load_model == nullptr)
    return fail(Errc::Unsupported, "this device runs no whole models; use an NPU, or cpu");
  LoadedModel loaded(device);
  TsModel* model = nullptr;
  TS_TRY(device.check(
      device.extensions().load_model(device.handle(), file.c_str(), &model, &loaded.info_)));
  loaded.model_ = {model, [&device](TsModel* held) {
                     if (!device.isSpent()) device.extensions().unload_model(held);
                   }};
  return loaded;
}

ModelDescription LoadedModel::describe() const {
  ModelDescription description{.gears = std::vector<InputShapes>(info_.gear_count)};
  const std::span inputs(info_.inputs, info_.input_count);
  for (const TsTensor& input : inputs) {
    description.shapes[input.name].assign(input.dims, input.dims + input.rank);
    description.types[input.name] = typeOf(input).value_or(DataType::Undefined);
  }
  const int64_t* next = info_.gears;
  for (InputShapes& gear : description.gears) {
    for (const TsTensor& input : inputs) {
      gear[input.name].assign(next, next + input.rank);
      next += input.rank;
    }
  }
  return description;
}

Result<LoadedModel::Job> LoadedModel::prepare(const Tensors& inputs) const {
  std::vector<Array> arrays;
  std::vector<TsTensor> tensors(info_.inputs, info_.inputs + info_.input_count);
  arrays.reserve(tensors.size());
  for (TsTensor& tensor : tensors) {
    const auto given = inputs.find(tensor.name);
    if (given == inputs.end())
      return fail(Errc::DeviceFailed,
                  "the compiled model has an input {}, which the original lacks", tensor.name);
    const Array& array = arrays.emplace_back(given->second.convertedTo(TS_TRY(typeOf(tensor))));
    tensor = {tensor.name, tensor.type, array.shape().data(), array.shape().size(),
              array.bytes().data()};
  }
  TsJob* job = nullptr;
  TS_TRY(device_->check(device_->extensions().prepare_job(model_.get(), tensors.data(), &job)));
  return Job(job, [device = device_](TsJob* held) {
    if (!device->isSpent()) device->extensions().release_job(held);
  });
}

Result<double> LoadedModel::run(const Job& job) const {
  double microseconds = 0;
  TS_TRY(device_->check(device_->extensions().run_job(job.get(), &microseconds)));
  return microseconds;
}

Result<std::vector<Array>> LoadedModel::readOutputs(const Job& job) const {
  const TsTensor* tensors = nullptr;
  size_t count = 0;
  TS_TRY(device_->check(device_->extensions().read_outputs(job.get(), &tensors, &count)));
  std::vector<Array> outputs;
  for (const TsTensor& tensor : std::span(tensors, count)) {
    Array& array = outputs.emplace_back(TS_TRY(typeOf(tensor)),
                                        std::vector(tensor.dims, tensor.dims + tensor.rank));
    std::copy_n(static_cast<const char*>(tensor.data), array.bytes().size(), array.bytes().begin());
  }
  return outputs;
}

}  // namespace tilescope
