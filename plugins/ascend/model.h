#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ascend/model_api.h"
#include "base/backend_abi.h"

namespace tilescope::ascend {

/// An .om file on the current NPU.
class Model {
 public:
  /// How a run says its shapes. Each kind of gears has a setter of its own.
  enum class Kind : uint8_t { Static, Range, BatchGears, ImageGears, AnyGears };

  class Job;

  static Result<std::unique_ptr<Model>> load(const Cann& cann, const char* path);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  TsModelInfo info() const;

 private:
  Model(const Cann& cann, const ModelApi& api) : cann_(cann), api_(api) {}

  Status readInputs();
  void readGears();
  /// Adds the gear in which the sizes that vary take the values of `sizes`, over and over.
  void addGear(std::span<const uint64_t> sizes);

  const Cann& cann_;
  const ModelApi& api_;
  std::optional<uint32_t> id_;
  Handle desc_ = nullptr;
  Kind kind_ = Kind::Static;
  /// The input that ATC adds to a model with gears.
  std::optional<size_t> selector_;
  std::vector<TsTensor> inputs_;
  /// Every dimension of every input, end to end; and the same for each gear in turn.
  std::vector<int64_t> dims_, gears_;
};

/// A model's inputs and outputs on the NPU.
class Model::Job {
 public:
  static Result<std::unique_ptr<Job>> prepare(const Model& model, const TsTensor* inputs);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// The span that the vendor's benchmark times, in microseconds. It includes the host's work,
  /// which is the very cost of a dynamic cluster.
  Result<double> run() const;
  Result<std::span<const TsTensor>> readOutputs();

 private:
  explicit Job(const Model& model) : model_(model), cann_(model.cann_), api_(model.api_) {}

  /// For 0 bytes, ACL allocates during the run.
  Result<Handle> addBuffer(Handle dataset, size_t bytes);
  Status addInput(size_t index, const TsTensor& input);
  Status replaceLentOutputs();
  Status selectGear() const;
  Result<std::vector<int64_t>> outputShape(size_t index) const;

  const Model& model_;
  const Cann& cann_;
  const ModelApi& api_;
  Handle inputs_ = nullptr;
  Handle outputs_ = nullptr;
  /// The inputs' first. We own the memory of each.
  std::vector<Handle> buffers_;
  /// Every dimension of every input, end to end.
  std::vector<int64_t> dims_;

  std::vector<TsTensor> results_;
  std::vector<std::pair<std::vector<int64_t>, std::vector<char>>> resultStorage_;
};

}  // namespace tilescope::ascend
