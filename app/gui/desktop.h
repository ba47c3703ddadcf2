#pragma once

#include "gui/main_window.h"

namespace tilescope {

/// The window and its state. A change of language makes both anew, with the same work open.
class Desktop final : public QObject {
 public:
  /// Shows the window.
  explicit Desktop(api::Services& services);

  MainWindow& window() const { return *shown_->window; }
  Controller& controller() const { return *shown_->controller; }

 private:
  struct Shown {
    std::unique_ptr<Controller> controller;
    std::unique_ptr<MainWindow> window;
  };

  void showNewWindow();
  void changeLanguage();

  api::Services& services_;
  std::unique_ptr<Shown> shown_;
};

}  // namespace tilescope
