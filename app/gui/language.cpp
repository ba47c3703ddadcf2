#include "gui/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "base/message.h"

namespace tilescope {

void useLanguage(const QLocale& locale) {
  qDeleteAll(qApp->findChildren<QTranslator*>());
  if (locale.language() == QLocale::Chinese) {
    for (const QString& file :
         {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN",
          QString(":/translations/tilescope_zh_CN")}) {
      auto* translator = new QTranslator(qApp);
      if (translator->load(file)) QCoreApplication::installTranslator(translator);
    }
  }
  Message::translateWith([](const char* pattern) {
    return QCoreApplication::translate("Message", pattern).toStdString();
  });
}

}  // namespace tilescope
