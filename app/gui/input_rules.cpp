#include "gui/input_rules.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace tilescope {
namespace {

bool turnsWithWheel(const QObject& target) {
  return target.inherits("QAbstractSpinBox") || target.inherits("QComboBox") ||
         target.inherits("QSlider");
}

/// A field keeps the keys of the clipboard and of its cursor, and undoes what is still being typed.
bool isForWindow(const QWidget& field, const QKeyEvent& key) {
  const auto* text = field.inherits("QLineEdit") ? static_cast<const QLineEdit*>(&field)
                                                 : field.findChild<QLineEdit*>();
  if (text == nullptr || !key.modifiers().testFlag(Qt::ControlModifier)) return false;
  if (key.key() == Qt::Key_Z || key.key() == Qt::Key_Y) return !text->isModified();
  return key.key() == Qt::Key_E || key.key() == Qt::Key_U || key.key() == Qt::Key_D;
}

}  // namespace

InputRules::InputRules(QWidget& window) : QObject(&window), window_(window) {
  QApplication::instance()->installEventFilter(this);
}

bool InputRules::eventFilter(QObject* target, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type != QEvent::Polish && type != QEvent::Wheel && type != QEvent::ShortcutOverride &&
      type != QEvent::KeyPress)
    return false;
  auto* field = qobject_cast<QWidget*>(target);
  if (field == nullptr || field->window() != &window_) return false;
  if (type == QEvent::Polish && turnsWithWheel(*field)) field->setFocusPolicy(Qt::StrongFocus);
  if (auto* text = qobject_cast<QLineEdit*>(field);
      text != nullptr && type == QEvent::KeyPress &&
      static_cast<QKeyEvent*>(event)->key() == Qt::Key_Return) {
    // Once the field has committed its text.
    QMetaObject::invokeMethod(
        text, [text] { text->setModified(false); }, Qt::QueuedConnection);
  }
  const bool passesOn = type == QEvent::Wheel
                            ? turnsWithWheel(*field) && !field->hasFocus()
                            : type == QEvent::ShortcutOverride &&
                                  isForWindow(*field, *static_cast<QKeyEvent*>(event));
  if (passesOn) event->ignore();
  return passesOn;
}

}  // namespace tilescope
