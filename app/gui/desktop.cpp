#include "gui/desktop.h"

#include "gui/language.h"

namespace tilescope {

Desktop::Desktop(api::Services& services) : services_(services) { showNewWindow(); }

void Desktop::showNewWindow() {
  shown_ = std::make_unique<Shown>();
  shown_->controller = std::make_unique<Controller>(services_);
  shown_->window = std::make_unique<MainWindow>(controller());
  // Queued, since the menu that asks for it belongs to the window that goes.
  connect(&window(), &MainWindow::languageChosen, this, &Desktop::changeLanguage,
          Qt::QueuedConnection);
  window().show();
}

void Desktop::changeLanguage() {
  // No job may be putting words together while the translator is replaced.
  controller().finishAll();
  useLanguage(Preferences().language());
  // The old window stays until the new one shows, or the program would quit.
  const std::unique_ptr<Shown> old = std::move(shown_);
  showNewWindow();
  window().resume(old->controller->session(), old->controller->hasUnsavedWork(),
                  old->window->tab());
}

}  // namespace tilescope
