#pragma once

#include "gui/pages/pages.h"
#include "gui/state/run_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

class QComboBox;
class QPushButton;
class QSpinBox;

namespace tilescope {

/// The search as it runs, and the session's earlier ones.
class TuningPage final : public LazyPage {
  Q_OBJECT

 public:
  explicit TuningPage(Controller& controller);

 private:
  void refresh() override;
  void reportSearchOptions();
  /// The live one, or else the chosen or the latest; null if there is none.
  const Tuning* shown() const;
  void showKnobChoices(const Tuning& tuning);
  void showHeatMap();

  Controller& controller_;
  RunController& runs_;
  std::optional<size_t> chosen_;
  QComboBox* strategy_;
  QSpinBox* trials_;
  QPushButton* adopt_;
  QLabel* summary_;
  TableView* tunings_;
  TableView* finalists_;
  DrawingView* plots_;
  QWidget* knobRow_;
  QComboBox* across_;
  QComboBox* upwards_;
  DrawingView* heatMap_;
};

}  // namespace tilescope
