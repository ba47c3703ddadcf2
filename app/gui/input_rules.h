#pragma once

#include <QObject>

namespace tilescope {

/// Keeps a field from taking what is meant for the window: the shortcuts of its actions, and the
/// wheel while the field has no focus.
class InputRules final : public QObject {
 public:
  explicit InputRules(QWidget& window);

 protected:
  bool eventFilter(QObject* target, QEvent* event) override;

 private:
  QWidget& window_;
};

}  // namespace tilescope
