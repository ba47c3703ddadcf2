#include <QCheckBox>
#include <QCoreApplication>
#include <QPushButton>
#include <QSpinBox>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/run_controller.h"
#include "gui/widgets/source_view.h"
#include "gui/widgets/timeline_view.h"

namespace tilescope {
namespace {

class TimelinePage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(TimelinePage)

 public:
  explicit TimelinePage(Controller& controller) : runs_(controller.runs()) {
    core_->setPrefix(tr("Core "));
    pin_->setToolTip(tr("Keep this timeline, to see the next run's beneath it"));
    QLabel* hint =
        plainLabel({}, tr("The wheel zooms, dragging pans, and a click shows the line."));
    hint->setForegroundRole(QPalette::PlaceholderText);
    auto* top = new QHBoxLayout(controls_);
    top->setContentsMargins({});
    for (QWidget* control : std::initializer_list<QWidget*>{core_, allCores_, pin_, fit_})
      top->addWidget(control);
    top->addWidget(hint, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(controls_);
    layout->addWidget(scrolling({empty_, timeline_, busy_}), 3);
    layout->addWidget(source_, 1);

    connect(core_, &QSpinBox::valueChanged, this, &TimelinePage::showCores);
    connect(allCores_, &QCheckBox::toggled, this, &TimelinePage::showCores);
    connect(pin_, &QCheckBox::clicked, &runs_, &RunController::pinLastRun);
    connect(fit_, &QPushButton::clicked, timeline_, &TimelineView::zoomToFit);
    connect(timeline_, &TimelineView::callChosen, this,
            [this](int track, const timeline::Site& site) {
              source_->setSource(api::findSourceLine(shown_[track].op, site.file, site.line));
            });
    connect(&runs_, &RunController::lastRunChanged, this, &LazyPage::markStale);
    markStale();
  }

 private:
  void refresh() override {
    runs_.restoreTimeline();
    shown_ = runs_.runsWithTimelines();
    std::vector<TimelineView::Track> tracks;
    size_t cores = 1;
    for (const KernelRun& run : shown_) {
      tracks.push_back({run.trial.outcome.timeline, timelineTitle(run.trial)});
      cores = std::max(cores, run.trial.outcome.timeline->cores.size());
    }
    timeline_->setTracks(std::move(tracks));
    controls_->setVisible(!shown_.empty());
    empty_->setVisible(shown_.empty());
    pin_->setChecked(runs_.hasPinnedRun());
    core_->setMaximum(static_cast<int>(cores) - 1);
    const Outcome& outcome = shown_.empty() ? Outcome() : shown_.back().trial.outcome;
    busy_->setDrawings(outcome.estimate ? drawEstimate(*outcome.estimate) : std::vector<Drawing>());
    source_->setSource(
        shown_.empty() ? std::nullopt : api::findFaultyLine(shown_.back().op, outcome),
        /*isFaulty=*/true);
    if (outcome.timeline && outcome.timeline->finding)
      core_->setValue(static_cast<int>(outcome.timeline->finding->core));
  }

  void showCores() {
    core_->setEnabled(!allCores_->isChecked());
    timeline_->showCores(core_->isEnabled() ? core_->value() : 0,
                         core_->isEnabled() ? 1 : core_->maximum() + 1);
  }

  RunController& runs_;
  std::vector<KernelRun> shown_;
  QWidget* controls_ = new QWidget;
  QSpinBox* core_ = named(new QSpinBox, "Core");
  QCheckBox* allCores_ = named(new QCheckBox(tr("All cores")), "All cores");
  QCheckBox* pin_ = named(new QCheckBox(tr("Pin to compare")), "Pin to compare");
  QPushButton* fit_ = named(new QPushButton(tr("Show all the time")), "Show all the time");
  QLabel* empty_ =
      plainLabel("No timeline",
                 tr("Choose the device ascend_emu and press Run, to see when each pipe works."));
  TimelineView* timeline_ = new TimelineView("Timeline");
  DrawingView* busy_ = new DrawingView("Busy pipes");
  SourceView* source_ = new SourceView("Source of the call");
};

}  // namespace

QWidget* makeTimelinePage(Controller& controller) { return new TimelinePage(controller); }

}  // namespace tilescope
