#include <QApplication>
#include <QCommandLineParser>
#include <clocale>
#include <iostream>

#include "base/version.h"
#include "flags/syntax.h"
#include "gui/desktop.h"
#include "gui/language.h"
#include "kernels/operators.h"

int main(int argc, char** argv) {
  using namespace tilescope;
  const QApplication application(argc, argv);
  // Qt has just adopted the user's locale, in which parsers would expect decimal commas.
  std::setlocale(LC_NUMERIC, "C");
  QApplication::setApplicationName("Tilescope");
  QApplication::setApplicationVersion(kVersion);

  QApplication::setDesktopFileName("tilescope");
  useLanguage(Preferences().language());
  applyTheme(Preferences().theme());

  QCommandLineParser parser;
  const QCommandLineOption database("db", QObject::tr("The database of trials."), "FILE");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addOption(database);
  parser.addPositionalArgument("FILE", QObject::tr("A graph, a folder of GE dumps, or a session."),
                               "[FILE]");
  parser.process(application);

  spellFieldsAsFlags();
  api::Services services(builtinOperators(),
                         {.database = parser.value(database).toStdString(),
                          .log = [](std::string_view text) { std::cerr << text; }});
  const Desktop desktop(services);
  if (!parser.positionalArguments().empty())
    desktop.window().open(parser.positionalArguments().front().toStdString());
  return QApplication::exec();
}
