#pragma once

#include <QFormLayout>
#include <QWidget>

#include "gui/state/controller.h"

class QBoxLayout;
class QLabel;
class QLineEdit;

namespace tilescope {

/// The threshold, GE's other options, and the sizes of the free dimensions.
class SettingsPanel final : public QWidget {
  Q_OBJECT

 public:
  explicit SettingsPanel(Controller& controller);

 private:
  using Sync = std::function<void(const Analysis&)>;

  void setOption(const std::string& name, const std::string& value);
  void addThreshold(QFormLayout& form);
  void addRemovedCauses(QBoxLayout& layout);
  void addSort(QFormLayout& form);
  void addOption(QFormLayout& form, const OptionInfo& option);
  void addInputShapes(QFormLayout& form);
  void showDimensions(const Analysis& analysis);
  void showAnalysis();

  Controller& controller_;
  QLabel* summary_;
  QFormLayout* dimensionForm_ = new QFormLayout;
  std::vector<std::string> dimensionNames_;
  std::vector<QLineEdit*> dimensionEdits_;
  /// Each sets one control from the Analysis.
  std::vector<Sync> syncs_;
};

}  // namespace tilescope
