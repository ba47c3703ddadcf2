#pragma once

#include "gui/state/controller.h"
#include "report/cut_strip.h"
#include "report/table.h"

namespace tilescope {

struct Overview {
  Message staticShare;
  std::vector<Message> facts;
  Table types;
  CutStrip strip;
};

/// What the first screen says of the open model, and the remedies that it offers.
class OverviewController final : public QObject {
  Q_OBJECT
 public:
  OverviewController(Controller& controller, Jobs& jobs);

  /// Empty while no graph is open.
  const Overview& current() const { return overview_; }
  /// Applies one of the explanation's remedies, as one step that can be undone.
  void tryRemedy(size_t remedy);
  /// Takes back the causes that were taken as removed.
  void restoreCauses();

 signals:
  void changed();

 private:
  void refresh();

  Controller& controller_;
  Jobs& jobs_;
  Overview overview_;
};

}  // namespace tilescope
