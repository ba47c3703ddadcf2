#include "gui/qt_text.h"

#include <QStringList>

namespace tilescope {

QString toQt(std::string_view text) { return QString::fromUtf8(text.data(), std::ssize(text)); }

QString toQt(const Message& message) { return toQt(message.text()); }

QString linesToQt(const std::vector<Message>& lines) {
  QStringList texts;
  for (const Message& line : lines) texts.push_back(toQt(line));
  return texts.join('\n');
}

}  // namespace tilescope
