#pragma once

#include <QLocale>

namespace tilescope {

/// Before any widget is made or any job is started. A language without a translation is English.
void useLanguage(const QLocale& locale);

}  // namespace tilescope
