#include "gui/pages/tuning_page.h"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

#include "api/views.h"
#include "gui/state/tiling_controller.h"

namespace tilescope {

TuningPage::TuningPage(Controller& controller)
    : controller_(controller),
      runs_(controller.runs()),
      strategy_(named(new QComboBox, "Strategy")),
      trials_(named(new QSpinBox, "Trial budget")),
      adopt_(named(new QPushButton(tr("Adopt the recommended config")), "Adopt")),
      summary_(plainLabel("Search summary")),
      tunings_(new TableView("Tunings", controller)),
      finalists_(new TableView("Finalists", controller)),
      plots_(new DrawingView("Search plots")),
      knobRow_(new QWidget),
      across_(named(new QComboBox, "Knob across")),
      upwards_(named(new QComboBox, "Knob upwards")),
      heatMap_(new DrawingView("Heat map")) {
  strategy_->addItem(tr("Guided"), "guided");
  strategy_->addItem(tr("Random"), "random");
  strategy_->addItem(tr("Exhaustive"), "exhaustive");
  trials_->setRange(1, SearchSpace::kMostConfigs);
  trials_->setValue(SearchOptions::kUsualTrials);
  trials_->setSuffix(tr(" trials"));
  tunings_->fitToRows(5);
  finalists_->fitToRows();
  finalists_->setToolTip(tr("Click a finalist to adopt its config"));
  for (QComboBox* knob : {across_, upwards_}) {
    knob->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(knob, &QComboBox::activated, this, &TuningPage::showHeatMap);
  }
  knobRow_->setLayout(
      rowOf({new QLabel(tr("Heat map of")), upwards_, new QLabel(tr("against")), across_}));
  knobRow_->layout()->setContentsMargins({});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(rowOf({strategy_, trials_, adopt_}));
  layout->addWidget(scrolling({tunings_, summary_, plots_, finalists_, knobRow_, heatMap_}), 1);

  connect(strategy_, &QComboBox::currentIndexChanged, this, &TuningPage::reportSearchOptions);
  connect(trials_, &QSpinBox::valueChanged, this, &TuningPage::reportSearchOptions);
  connect(adopt_, &QPushButton::clicked, this,
          [this] { controller_.tiling().adopt(shown()->comparisons().front().recommended()); });
  connect(finalists_, &TableView::rowChosen, this,
          [this](int row) { controller_.tiling().adopt(shown()->finals[row]); });
  connect(tunings_, &TableView::rowChosen, this, [this](int row) {
    // A tuning has a row for each of its devices.
    const auto& all = controller_.session().tunings;
    for (size_t i = 0; i < all.size() && row >= 0; ++i) {
      chosen_ = i;
      row -= static_cast<int>(all[i].tuning.comparisons().size());
    }
    markStale();
  });
  connect(&runs_, &RunController::tuningChanged, this, [this] {
    chosen_.reset();
    markStale();
  });
  markStale();
}

void TuningPage::reportSearchOptions() {
  const std::string strategy = strategy_->currentData().toString().toStdString();
  trials_->setEnabled(strategy != "exhaustive");
  runs_.setSearch({.strategy = strategy, .trials = trials_->isEnabled() ? trials_->value() : 0});
}

const Tuning* TuningPage::shown() const {
  const auto& all = controller_.session().tunings;
  if (runs_.liveTuning()) return &*runs_.liveTuning();
  if (runs_.stoppedTuning() && !chosen_) return &*runs_.stoppedTuning();
  return all.empty() ? nullptr : &all[chosen_.value_or(all.size() - 1)].tuning;
}

void TuningPage::refresh() {
  const Tuning* tuning = shown();
  const bool hasScreened = tuning != nullptr && !tuning->screened.empty();
  if (!chosen_) {
    std::vector<Tuning> all;
    for (const SessionTuning& each : controller_.session().tunings) all.push_back(each.tuning);
    tunings_->setTable(tuningTable(all));
  }
  adopt_->setEnabled(tuning != nullptr && !tuning->finals.empty());
  finalists_->setTable(tuning != nullptr ? finalistTable(*tuning) : Table());
  summary_->setText(
      hasScreened
          ? toQt(Message(
                "{}\n{}.\n{}", tuning->workload.text(), searchSummary(*tuning),
                rankingNote(*tuning).empty() ? Message(kKernelsOnly) : rankingNote(*tuning)))
          : tr("Select a tunable node and press Tune, or tune all of a graph from the Run menu."));
  if (hasScreened && runs_.stoppedTuning() && tuning == &*runs_.stoppedTuning())
    summary_->setText(
        tr("Stopped after about %1 trials, which are stored.").arg(tuning->screened.size()) + "\n" +
        summary_->text());
  std::vector<Drawing> plots;
  if (hasScreened) {
    const std::string& device = tuning->screened.front().device;
    plots = {drawSearch(*tuning, device), drawSamples(*tuning, device)};
    // An estimate has no samples.
    std::erase_if(plots, [](const Drawing& plot) { return plot.dots.empty(); });
  }
  showKnobChoices(plots.empty() ? Tuning() : *tuning);
  plots_->setDrawings(std::move(plots));
  showHeatMap();
}

void TuningPage::showKnobChoices(const Tuning& tuning) {
  QStringList knobs;
  for (const std::string& knob : variedKnobs(tuning)) knobs << toQt(knob);
  knobRow_->setVisible(knobs.size() > 1);
  int usual = 0;
  for (QComboBox* choice : {across_, upwards_}) {
    choice->clear();
    choice->addItems(knobs);
    choice->setCurrentIndex(usual++);
  }
}

void TuningPage::showHeatMap() {
  if (across_->count() < 2) return heatMap_->setDrawings({});
  heatMap_->setDrawings(
      {drawHeatMap(*shown(), shown()->screened.front().device, across_->currentText().toStdString(),
                   upwards_->currentText().toStdString())});
}

}  // namespace tilescope
