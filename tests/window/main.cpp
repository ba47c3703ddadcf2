#include <gtest/gtest.h>

#include <QApplication>

#include "gui/widgets/theme.h"
#include "support/files.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // ctest lists the tests where there is no display.
  if (testing::GTEST_FLAG(list_tests)) return RUN_ALL_TESTS();
  const tilescope::TempFolder home;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
    qputenv(variable, home.path().c_str());
  const QApplication application(argc, argv);
  tilescope::applyTheme(tilescope::Theme::Light);
  return RUN_ALL_TESTS();
}
