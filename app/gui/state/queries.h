#pragma once

#include "api/gears.h"
#include "api/stages.h"
#include "api/sweep.h"
#include "gui/state/controller.h"
#include "report/table.h"

namespace tilescope {

/// What the user has set on the Gears tab.
struct GearForm {
  GearOptions options;
  bool isForModel = true;
  /// The column that the user gave to a dimension, by the dimension's name.
  std::map<std::string, std::string> columns;
};

struct GearAnswer {
  ColumnMatch match;
  /// Nothing while a free dimension has no column.
  std::optional<api::GearsResult> gears;
};

/// The requests of the tabs that only show an answer. Each function hands its answer to `show`, on
/// the GUI thread, or does nothing if what it needs is not open.
class Queries {
 public:
  template <typename Answer>
  using Show = std::function<void(Answer)>;

  Queries(Controller& controller, Jobs& jobs) : controller_(controller), jobs_(jobs) {}

  void listShapes(const Show<Table>& show);
  void sweep(const HostCostModel& costs, const Show<api::SweepResult>& show);
  /// Sets the threshold and the sort to those of one row of a sweep.
  void applySweptOptions(const OptionSettings& options);

  /// Whether the open graph is one of GE's dumps, beside which the other stages may lie.
  bool hasStages() const;
  void listStages(bool followsSelectedNode, const Show<api::StagesResult>& show);
  GearForm savedGearForm() const;
  void planGears(const GearForm& form, const Show<GearAnswer>& show);
  /// Fits the cost model to the imported profile, and says how it came out.
  void fitCostModel(const Show<Message>& show);

 private:
  Controller& controller_;
  Jobs& jobs_;
};

}  // namespace tilescope
