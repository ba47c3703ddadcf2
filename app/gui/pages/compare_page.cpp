#include <QCoreApplication>
#include <QPushButton>
#include <QSplitter>

#include "analysis/compare.h"
#include "gui/graph/graph_pane.h"
#include "gui/pages/pages.h"
#include "gui/widgets/table_view.h"
#include "report/partition_tables.h"
#include "session/opening.h"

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
    auto* pictures = new QSplitter;
    pictures->addWidget(new GraphPane("Before", controller, before_, false));
    pictures->addWidget(new GraphPane("After", controller, after_, false));
    auto* both = new QSplitter(Qt::Vertical);
    both->addWidget(pictures);
    both->addWidget(table_);
    both->setSizes({3000, 1000});
    layout->addWidget(both, 1);
    pictures_ = pictures;
    pictures_->hide();
    // The side that the user moves takes the other along.
    for (const auto& [side, other] : {std::pair(&before_, &after_), std::pair(&after_, &before_)}) {
      connect(side, &Navigator::pictureChanged, this, [this, side = side, other = other] {
        if (side->picture() == nullptr || std::exchange(follower_, nullptr) == side) return;
        if (other->picture() != nullptr && other->path() != side->path())
          (follower_ = other)->open(side->path());
      });
    }
    connect(table_, &TableView::rowChosen, this, [this] {
      if (controller_.selectedNode() != kNone && after_.showsOpenGraph())
        after_.reveal(controller_.selectedNode());
    });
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
  void load(const std::filesystem::path& path, bool isGePartition) {
    controller_.protectInput(path);
    controller_.start(
        Controller::Job::Compare,
        [path](const std::stop_token&) {
          return openSession(path).and_then(&Session::requireAnalysis);
        },
        [=, this](const Analysis& other) {
          setOther(other, toQt(path.filename().string()), isGePartition);
        });
  }

  void setOther(std::optional<Analysis> other, const QString& name, bool isGePartition) {
    other_ = std::move(other);
    otherName_ = name;
    isGePartition_ = isGePartition;
    markStale();
  }

  void refresh() override {
    pictures_->setVisible(other_ && controller_.analysis() != nullptr);
    if (pictures_->isHidden()) return;
    before_.show(other_, controller_.analysis());
    after_.show(controller_.session().analysis, &*other_);
    controller_.start(
        Controller::Job::Compare,
        [other = *other_, ours = *controller_.analysis(),
         isGePartition = isGePartition_](const std::stop_token&) -> Result<Table> {
          if (isGePartition) return differenceTable(TS_TRY(checkAgainstGe(ours, other)));
          return diffTable(other, ours, diffPartitions(other, ours));
        },
        [this](Table table) {
          summary_->setText(tr("%1 differences from %2, which is on the left")
                                .arg(table.rows.size())
                                .arg(otherName_));
          table_->setTable(std::move(table));
        });
  }

  Controller& controller_;
  TableView* table_;
  QLabel* summary_ = plainLabel("Comparison");
  Navigator before_{controller_, Controller::Job::DrawBefore};
  Navigator after_{controller_, Controller::Job::DrawAfter};
  Navigator* follower_ = nullptr;
  QWidget* pictures_;
  std::optional<Analysis> other_;
  QString otherName_;
  bool isGePartition_ = false;
};

}  // namespace

QWidget* makeComparePage(Controller& controller, const FileChooser& chooseFile) {
  return new ComparePage(controller, chooseFile);
}

}  // namespace tilescope
