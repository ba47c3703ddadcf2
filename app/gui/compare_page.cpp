#include <QCoreApplication>
#include <QPushButton>

#include "gui/pages.h"
#include "gui/table_view.h"
#include "report/cut_tables.h"

namespace tilescope {
namespace {

class ComparePage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(ComparePage)

 public:
  ComparePage(Controller& controller, const FileChooser& chooseFile)
      : controller_(controller),
        table_(new TableView(
            "Differences", controller,
            tr("Pin this cut and then change a setting, or compare with another file."))) {
    auto* pin = named(new QPushButton(tr("Pin this cut")), "Pin this cut");
    auto* compare = named(new QPushButton(tr("Compare with a file…")), "Compare with a file");
    auto* check = named(new QPushButton(tr("Check against GE's cut…")), "Check against GE");
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({pin, compare, check}));
    layout->addWidget(summary_);
    layout->addWidget(table_, 1);
    connect(pin, &QPushButton::clicked, this,
            [this] { setOther(controller_.session().analysis, tr("the pinned cut"), false); });
    for (QPushButton* button : {compare, check}) {
      connect(button, &QPushButton::clicked, this, [=, this] {
        const auto path = chooseFile(
            FileUse::Open, button == check ? tr("GE's After_DSP dump") : tr("The earlier graph"),
            {}, {});
        if (!path.empty()) load(path, button == check);
      });
    }
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
  }

 private:
  void load(const std::filesystem::path& path, bool isGesCut) {
    controller_.start(
        Controller::Job::Compare,
        [path](const std::stop_token&) {
          return openSession(path).and_then(&Session::requireAnalysis);
        },
        [=, this](const Analysis& other) {
          setOther(other, toQt(path.filename().string()), isGesCut);
        });
  }

  void setOther(std::optional<Analysis> other, const QString& name, bool isGesCut) {
    other_ = std::move(other);
    otherName_ = name;
    isGesCut_ = isGesCut;
    markStale();
  }

  void refresh() override {
    if (!other_ || controller_.analysis() == nullptr) return;
    controller_.start(
        Controller::Job::Compare,
        [other = *other_, ours = *controller_.analysis(),
         isGesCut = isGesCut_](const std::stop_token&) -> Result<Table> {
          if (isGesCut) return differenceTable(TS_TRY(checkAgainstGe(ours, other)));
          return diffTable(other, ours, diffCuts(other, ours));
        },
        [this](const Table& table) {
          summary_->setText(tr("%1 differences from %2").arg(table.rows.size()).arg(otherName_));
          table_->setTable(table);
        });
  }

  Controller& controller_;
  TableView* table_;
  QLabel* summary_ = plainLabel("Comparison");
  std::optional<Analysis> other_;
  QString otherName_;
  bool isGesCut_ = false;
};

}  // namespace

QWidget* makeComparePage(Controller& controller, const FileChooser& chooseFile) {
  return new ComparePage(controller, chooseFile);
}

}  // namespace tilescope
