// Every tab, in both themes and both languages, on a small screen.

#include <fmt/args.h>

#include <QFile>
#include <QXmlStreamReader>
#include <mutex>

#include "gui/language.h"
#include "window.h"

namespace tilescope {
namespace {

std::mutex untranslatedMutex;
std::set<std::string> untranslated;
std::set<std::string> translated;

/// By source text.
std::multimap<std::string, std::string> translations() {
  std::multimap<std::string, std::string> all;
  QXmlStreamReader xml(QByteArray::fromStdString(
      contentOf(sourceFolder() / "resources/translations/tilescope_zh_CN.ts")));
  std::string source;
  while (!xml.atEnd()) {
    if (xml.readNext() != QXmlStreamReader::StartElement) continue;
    if (xml.name() == u"source") source = xml.readElementText().toStdString();
    if (xml.name() == u"translation")
      all.emplace(source, xml.attributes().empty() ? xml.readElementText().toStdString() : "");
  }
  return all;
}

TEST(Translation, IsFinishedAndKeepsEveryArgument) {
  const auto all = translations();
  EXPECT_GT(all.size(), 500);
  for (const auto& [source, text] : all) {
    ASSERT_NE(text, "") << source;
    const QString english = toQt(source);
    fmt::dynamic_format_arg_store<fmt::format_context> marks;
    for (int i = 0; i < english.count("{}"); ++i) marks.push_back("<" + std::to_string(i) + ">");
    const std::string filled = fmt::vformat(text, marks);
    for (int i = 0; i < english.count("{}"); ++i)
      EXPECT_THAT(filled, HasSubstr("<" + std::to_string(i) + ">")) << source;
    for (const char* mark : {"%1", "%2"})
      EXPECT_EQ(toQt(text).contains(mark), english.contains(mark)) << source;
  }
}

/// It comes before the window is made.
struct Appearance : testing::WithParamInterface<std::tuple<Theme, const char*>> {
  Appearance() {
    applyTheme(std::get<Theme>(GetParam()));
    useLanguage(QLocale(std::get<const char*>(GetParam())));
    translated.clear();
    for (const auto& [source, text] : translations()) translated.insert(source);
    Message::translateWith([](const char* pattern) {
      const std::scoped_lock lock(untranslatedMutex);
      if (!translated.contains(pattern) &&
          QString(pattern).contains(QRegularExpression("[a-z]{2}")))
        untranslated.insert(pattern);
      return QCoreApplication::translate("Message", pattern).toStdString();
    });
  }
  ~Appearance() override {
    applyTheme(Theme::Light);
    useLanguage(QLocale::English);
  }
};

class Tour : public Appearance, public Window {};

TEST_P(Tour, EveryTabFitsAndEveryWordIsTranslated) {
  window_.resize(1366, 730);
  const QString name =
      QString("tour_%1_%2_")
          .arg(isDark(window_.palette()) ? "dark" : "light", std::get<const char*>(GetParam()));
  settle();
  screenshot(name + "start");
  window_.open(example("recommender.onnx"));
  settle();
  screenshot(name + "first");
  auto& pages = find<QTabWidget>("Pages");
  press("Pin this cut");
  type("Threshold", "2");
  press("Import a profile", example("made_up_profile.csv"));
  press("Open requests", example("requests.csv"));
  controller_.navigator().setColourBy(ColourBy::Cluster);
  clickNode("items/split");
  pick("Device", "ascend_emu");
  controller_.runs().run();
  settle();
  controller_.runs().setSearch({"random", 12});
  controller_.runs().tune();
  settle();
  auto& results = find<QTabWidget>("Results");
  for (int page = 0; page < pages.count(); ++page) {
    pages.setCurrentIndex(page);
    results.setCurrentIndex(page % results.count());
    settle();
    screenshot(name + QString::number(page));
    EXPECT_EQ(window_.size(), QSize(1366, 730));
    for (const QWidget* widget : window_.findChildren<QWidget*>()) {
      const bool takesInput = widget->isVisible() && widget->focusPolicy() == Qt::StrongFocus &&
                              widget->focusProxy() == nullptr;
      EXPECT_FALSE(takesInput && widget->accessibleName().isEmpty() &&
                   !widget->inherits("QScrollArea") && !widget->inherits("QAbstractButton"))
          << widget->metaObject()->className();
    }
  }
  EXPECT_FALSE(find<QWidget>("qt_toolbar_ext_button").isVisible());
  controller_.exporter().writeReport(folder_ / "r.html");
  settle();
  EXPECT_THAT(untranslated, IsEmpty());
}

TEST_P(Tour, RealModelsFitAndTheirCountsAgree) {
  TS_NEED_SHARED();
  const bool isEnglish = std::get<const char*>(GetParam()) == std::string("en");
  // Each size of screen comes with both themes and both languages.
  const QSize size = isDark(window_.palette()) == isEnglish ? QSize(1920, 1040) : QSize(1366, 730);
  window_.resize(size);
  for (const std::filesystem::path file :
       {"onnx/ppocr_v4_det.onnx.gz", "onnx/gpt2_past.onnx.gz", "onnx/exported/maskrcnn.onnx.gz",
        "onnx/exported/llama_80_layers.onnx.gz", "ge/ge_proto_00000001_Build.txt.gz",
        "ge/dynamic_and_static_graph_without_unfold.om"}) {
    controller_.open(sharedFolder() / "corpus" / file);
    settle();
    const QString name =
        QString("real_%1_%2_%3_")
            .arg(toQt(file.stem().stem().string()), isDark(window_.palette()) ? "dark" : "light",
                 isEnglish ? "en" : "zh");
    for (const char* workspace : {"Cut workspace", "Kernel workspace", "Model workspace"}) {
      press(workspace);
      screenshot(name + QString(workspace).section(' ', 0, 0));
      EXPECT_EQ(window_.size(), size);
    }
    for (const char* table : {"Remedies", "Causes"})
      EXPECT_LT(find<TableView>(table).columnWidth(0), 120) << "the buttons of " << table;
    const Partition& partition = controller_.analysis()->partition();
    const int64_t running =
        partition.count(Placement::Static) + partition.count(Placement::Dynamic);
    int64_t typed = 0;
    for (const Table::Row& row : rows("Operators")) typed += std::stoll(row.cells[0]);
    EXPECT_EQ(typed, running) << file;
    int64_t listed = 0;
    for (const Table::Row& row : rows("Clusters")) listed += std::stoll(row.cells[2]);
    if (listed > 0) {
      EXPECT_EQ(listed, running) << file;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Styles, Tour,
                         testing::Combine(testing::Values(Theme::Light, Theme::Dark),
                                          testing::Values("en", "zh")),
                         [](const auto& each) {
                           const bool isDark = std::get<Theme>(each.param) == Theme::Dark;
                           return (isDark ? "dark_" : "light_") +
                                  std::string(std::get<1>(each.param));
                         });

}  // namespace
}  // namespace tilescope
