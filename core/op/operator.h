#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "op/drawing.h"
#include "op/host_tensor.h"
#include "op/knob.h"
#include "op/node_view.h"
#include "op/plan.h"
#include "op/user_kernel.h"
#include "op/workload.h"
#include "soc/soc.h"

namespace tilescope {

/// One of Workload::arguments, which becomes a command-line flag.
struct OperatorArgument {
  std::string name;
  Message help;
  bool required = false;
  /// It takes no value, and is one of Workload::switches.
  bool isSwitch = false;
};

/// An input that a user's file may fill. The first one of an operator has the workload's shape.
struct OperatorInput {
  std::string name;
  /// Whether its elements have the workload's type.
  bool setsType = true;
  /// An argument that becomes 1 when the file is given.
  std::string turnsOn;
};

/// A workload that a node gives rise to.
struct Match {
  Workload workload;
  /// The node's input that it works on.
  int64_t operand = 0;
  /// The workload with the node's free sizes, from an operator that can plan with those.
  std::optional<FreeWorkload> free;
  /// False where the node does more, as an Add does besides its broadcast.
  bool isWholeNode = true;
  /// False for work that no device would do, such as expanding a scalar that is added.
  bool isNeeded = true;
};

/// The UB that a FreeWorkload needs.
struct SymbolicPlan {
  struct Size {
    std::string name;
    Expr bytes;
    Message reason;
    Origin origin = Origin::Tilescope;
  };

  std::vector<Size> sizes;
  /// It never shrinks as a symbol grows.
  Expr ubBytes;
};

/// The vendor's kernel for a workload, on the tensors of our Plan.
struct Baseline {
  std::string name = "vendor";
  Launch launch;
};

/// What a well-tuned kernel would take, by a model of the chip that knows no tiling.
struct Forecast {
  double microseconds;
  bool isBoundByMemory;
  /// Of the chip's arithmetic peak.
  double peakShare;
  /// The model's errors on published times, at the median and at the 90th percentile.
  double medianError, ninetiethError;
};

/// Turns workloads into Plans. Every function is pure.
class Tiler {
 public:
  virtual ~Tiler() = default;

  virtual std::vector<OperatorArgument> arguments() const = 0;
  /// A small workload, for a self-test.
  virtual Workload example() const = 0;
  virtual std::vector<OperatorInput> inputs() const { return {{"x"}}; }
  /// False if the arguments decide the operands, so that no shape is typed.
  virtual bool takesShape() const { return true; }
  /// The chip to plan for if the user names none; empty if any command's usual one will do.
  virtual std::string_view usualSoc() const { return {}; }

  /// None if the node is not this operator's; an error if it is, but cannot be run.
  virtual Result<std::vector<Match>> match(const NodeView& node) const = 0;

  /// Checks the operator's own arguments and fills in their defaults, so that equal jobs are equal
  /// Workloads. The functions below get only what this returned.
  virtual Result<Workload> normalise(Workload work) const = 0;

  virtual void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const = 0;
  virtual Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const = 0;

  /// What shows this operator's Plan, besides its UB and its work per core.
  virtual std::vector<Drawing> draw(const Workload& /*work*/, const Soc& /*soc*/,
                                    const Config& /*config*/) const {
    return {};
  }

  virtual Result<SymbolicPlan> planSymbolically(const FreeWorkload& work,
                                                KnobSet& /*knobs*/) const {
    return fail(Errc::FreeShape, "{} needs fixed sizes", work.op);
  }

  virtual std::optional<Baseline> baseline(const Workload& /*work*/, const Soc& /*soc*/,
                                           const Plan& /*plan*/) const {
    return std::nullopt;
  }

  /// Nothing if the operator has no model of this chip.
  virtual std::optional<Forecast> forecast(const Workload& /*work*/, const Soc& /*soc*/) const {
    return std::nullopt;
  }

  /// CANN's formulas alone, for `tile --requests`. Nothing if the request's `op` is another's.
  /// May throw Json::exception.
  virtual std::optional<Result<Json>> answer(const Json& request, const Soc& soc) const;
};

/// The plain implementation that every device's result must equal. It shares no code with the
/// kernels and knows nothing of tiles. `tensors` are the Plan's inputs and outputs, in order.
class Reference {
 public:
  virtual ~Reference() = default;

  virtual void makeInputs(const Workload& work, std::span<HostTensor> tensors) const = 0;

  /// The outputs start as zeros.
  virtual void computeOutputs(const Workload& work, const Config& config,
                              std::span<HostTensor> tensors) const = 0;

  /// The part of `config` that the outputs depend on.
  virtual Config decisive(const Config& /*config*/) const { return {}; }

  /// How far each element of an output may be off; empty for not at all. A kernel that
  /// `keepsOrder` adds as the reference does, wherever the operator fixes an order.
  virtual std::vector<double> tolerance(const Workload& /*work*/, const Config& /*config*/,
                                        std::span<const HostTensor> /*tensors*/, size_t /*output*/,
                                        bool /*keepsOrder*/) const {
    return {};
  }
};

struct Operator {
  std::string name;
  std::shared_ptr<const Tiler> tiler;
  /// A built-in operator has this, and a user's the other two.
  std::shared_ptr<const Reference> reference;
  std::shared_ptr<const UserKernel> userKernel;
  std::filesystem::path manifest;
  /// Whether a user's kernel may take its name, and so replace it.
  bool yieldsName = true;
};

/// The outcome of tiling. A refused one still has its knobs, so that a form can offer a way out.
struct Tiling {
  Workload workload;
  Soc soc;
  std::vector<Knob> knobs;
  Config config;  ///< Complete, unless a knob was refused.
  Result<Plan> plan;
  /// For a refused one: the knob and the value that would make it legal, if one would.
  std::optional<std::pair<std::string, std::string>> nearest;
  /// For one that is refused for its size: the Plan that it would have, given the room.
  std::optional<Plan> oversized;
};

/// `work` is normalised.
Tiling tileWith(const Tiler& tiler, const Workload& work, const Soc& soc, const Config& chosen);

/// The operators that a program was wired with.
class OperatorSet {
 public:
  explicit OperatorSet(std::vector<Operator> operators) : operators_(std::move(operators)) {}

  const std::vector<Operator>& all() const { return operators_; }
  Result<Operator> find(std::string_view name) const;
  /// A user's operator has the first say on a node, and replaces an earlier one of its name.
  Result<OperatorSet> with(Operator added) const;

  /// At least one; `NoKernel` if no operator serves the node. While the node has free sizes, the
  /// workloads are only stand-ins.
  Result<std::vector<Match>> match(const NodeView& node) const;

  Result<Workload> normalise(Workload work) const;

  /// An error means that the workload itself is wrong. A refusal names the nearest legal value.
  Result<Tiling> tile(const Workload& work, const Soc& soc, const Config& chosen) const;

  /// The `result` of one line of `tile --requests`.
  Result<Json> answer(const Json& request, const Soc& soc) const;

 private:
  std::vector<Operator> operators_;
};

}  // namespace tilescope
