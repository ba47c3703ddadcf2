#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/soc.h"
#include "op/host_tensor.h"
#include "op/knob.h"
#include "op/node_view.h"
#include "op/plan.h"
#include "op/workload.h"

namespace tilescope {

/// One of Workload::arguments, which becomes a command-line flag.
struct OperatorArgument {
  std::string name;
  Message help;
  bool required = false;
};

/// Turns workloads into Plans. Every function is pure.
class Tiler {
 public:
  virtual ~Tiler() = default;

  virtual std::vector<OperatorArgument> arguments() const = 0;

  /// Nothing if the node is not this operator's; an error if it is, but cannot be run.
  virtual std::optional<Result<Workload>> match(const NodeView& node) const = 0;

  /// Checks the operator's own arguments and fills in their defaults, so that equal jobs are equal
  /// Workloads. The functions below get only what this returned.
  virtual Result<Workload> normalise(Workload work) const = 0;

  virtual void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const = 0;
  virtual Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const = 0;

  /// CANN's formulas alone, for `tile --requests`. Nothing if the request's `op` is another's.
  /// May throw Json::exception.
  virtual std::optional<Result<Json>> answer(const Json& request, const Soc& soc) const = 0;
};

/// The plain implementation that every device's result must equal. It shares no code with the
/// kernels and knows nothing of tiles. `tensors` are those of the Plan, in order.
class Reference {
 public:
  virtual ~Reference() = default;

  virtual void makeInputs(const Workload& work, std::span<HostTensor> tensors) const = 0;

  /// The outputs start as zeros.
  virtual void computeOutputs(const Workload& work, const Config& config,
                              std::span<HostTensor> tensors) const = 0;
};

struct Operator {
  std::string name;
  std::shared_ptr<const Tiler> tiler;
  std::shared_ptr<const Reference> reference;
};

/// The outcome of tiling. A refused one still has its knobs, so that a form can offer a way out.
struct Tiling {
  Workload workload;
  Soc soc;
  std::vector<Knob> knobs;
  Config config;  ///< Complete, unless a knob was refused.
  Result<Plan> plan;
};

/// The operators that a program was wired with.
class OperatorSet {
 public:
  explicit OperatorSet(std::vector<Operator> operators) : operators_(std::move(operators)) {}

  const std::vector<Operator>& all() const { return operators_; }
  Result<Operator> find(std::string_view name) const;

  /// `no_kernel` if no operator serves the node.
  Result<Workload> match(const NodeView& node) const;

  /// An error means that the workload itself is wrong.
  Result<Tiling> tile(const Workload& work, const Soc& soc, const Config& chosen) const;

  /// The `result` of one line of `tile --requests`.
  Result<Json> answer(const Json& request, const Soc& soc) const;

 private:
  Result<Workload> normalise(Workload work) const;

  std::vector<Operator> operators_;
};

}  // namespace tilescope
