#pragma once

#include <QString>

#include "base/message.h"

namespace tilescope {

QString toQt(std::string_view text);
inline QString toQt(const std::string& text) { return toQt(std::string_view(text)); }
QString toQt(const Message& message);
QString linesToQt(const std::vector<Message>& lines);

}  // namespace tilescope
