#include "gui/panels/find_field.h"

#include "gui/widgets/widgets.h"

namespace tilescope {

FindField::FindField(Controller& controller) : controller_(controller) {
  constexpr int kPauseMilliseconds = 350;
  named(this, "Find");
  setPlaceholderText(tr("Find a name, type, shape or reason"));
  setToolTip(tr("Start with name:, type:, shape: or reason: to look only there"));
  setMaximumWidth(280);
  setClearButtonEnabled(true);
  pause_.setSingleShot(true);
  pause_.setInterval(kPauseMilliseconds);

  connect(this, &QLineEdit::textEdited, &pause_, qOverload<>(&QTimer::start));
  connect(&pause_, &QTimer::timeout, this, &FindField::search);
  connect(this, &QLineEdit::returnPressed, this, [this] {
    const bool goesOn = searched_ == text() && !controller_.selection().empty();
    goesOn ? controller_.findNext() : search();
  });
  connect(&controller, &Controller::opened, this, [this] {
    pause_.stop();
    searched_.clear();
    clear();
  });
}

void FindField::search() {
  pause_.stop();
  searched_ = text();
  controller_.find(searched_.toStdString());
}

}  // namespace tilescope
