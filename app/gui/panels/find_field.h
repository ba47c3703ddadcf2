#pragma once

#include <QLineEdit>
#include <QTimer>

#include "gui/state/controller.h"

namespace tilescope {

/// Selects the matching nodes as one types. Enter goes from one match to the next.
class FindField final : public QLineEdit {
  Q_OBJECT

 public:
  explicit FindField(Controller& controller);

 private:
  void search();

  Controller& controller_;
  QTimer pause_;
  QString searched_;
};

}  // namespace tilescope
