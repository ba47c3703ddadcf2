#include "gui/panels/tiling_panel.h"

#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

#include "api/views.h"
#include "gui/widgets/theme.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

int clampedToInt(int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, INT_MIN, INT_MAX));
}

void syncEditor(QWidget& editor, const Knob& knob, const std::string& value) {
  const QSignalBlocker quiet(editor);
  editor.setToolTip(
      plainToolTip(toQt(Message("{}. Default: {}, {}'s. Range: {}.", knob.help, knob.initial,
                                nameOf(knob.origin), rangeText(knob)))));
  if (auto* spin = qobject_cast<QSpinBox*>(&editor)) {
    spin->setRange(clampedToInt(knob.min), clampedToInt(knob.max));
    spin->setSingleStep(clampedToInt(knob.step));
    spin->setValue(clampedToInt(toQt(value).toLongLong()));
  } else if (auto* combo = qobject_cast<QComboBox*>(&editor)) {
    combo->clear();
    for (const std::string& choice : knob.choices) combo->addItem(toQt(choice));
    combo->setCurrentText(toQt(value));
  }
}

}  // namespace

TilingPanel::TilingPanel(Controller& controller)
    : tiling_(controller.tiling()),
      workload_(named(headingLabel({}), "Workload")),
      notes_(plainLabel("Plan notes")),
      ubUse_(named(new QProgressBar, "UB use")),
      reset_(named(new QPushButton(tr("Reset to defaults")), "Reset to defaults")),
      nearest_(named(new QPushButton, "Try the nearest value")) {
  ubUse_->setRange(0, 1000);
  form_->setRowWrapPolicy(QFormLayout::WrapLongRows);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(workload_);
  layout->addWidget(ubUse_);
  layout->addLayout(rowOf({reset_, nearest_}));
  layout->addLayout(form_);
  // Beneath the knobs, so that none moves while it is being turned.
  layout->addWidget(notes_);
  connect(nearest_, &QPushButton::clicked, this, [this] {
    if (const auto nearest = tiling_.current() ? tiling_.current()->nearest : std::nullopt)
      tiling_.setKnob(nearest->first, nearest->second);
  });
  connect(reset_, &QPushButton::clicked, &tiling_, &TilingController::resetKnobs);
  connect(&tiling_, &TilingController::tilingChanged, this, &TilingPanel::refresh);
  refresh();
}

QWidget* TilingPanel::makeEditor(const Knob& knob) {
  const auto set = [this, name = knob.name](const QString& value) {
    tiling_.setKnob(name, value.toStdString());
  };
  if (knob.choices.empty()) {
    auto* spin = new QSpinBox;
    spin->setKeyboardTracking(false);
    // Its own least width would be that of the largest value.
    spin->setMinimumWidth(70);
    spin->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(spin, &QSpinBox::valueChanged, this, [set](int value) { set(QString::number(value)); });
    return spin;
  }
  auto* combo = new QComboBox;
  connect(combo, &QComboBox::textActivated, this, set);
  return combo;
}

void TilingPanel::showKnobs(const std::vector<Knob>& knobs, const Config& config) {
  // The editors stay while the knobs do, since one of them is usually what caused this call.
  if (!std::ranges::equal(knobs, knobNames_, {}, &Knob::name)) {
    for (QWidget* editor : editors_) editor->disconnect(this);
    while (form_->rowCount() > 0) form_->removeRow(0);
    knobNames_.clear();
    editors_.clear();
    for (const Knob& knob : knobs) {
      knobNames_.push_back(knob.name);
      editors_.push_back(named(makeEditor(knob), toQt(knob.name)));
      form_->addRow(toQt(knob.name), editors_.back());
    }
  }
  for (size_t i = 0; i < knobs.size(); ++i) {
    const auto given = config.values.find(knobs[i].name);
    syncEditor(*editors_[i], knobs[i],
               given != config.values.end() ? given->second : knobs[i].initial);
  }
}

void TilingPanel::showRefusal(bool isRefused,
                              const std::optional<std::pair<std::string, std::string>>& nearest) {
  const QPalette alert = alertPalette();
  ubUse_->setPalette(isRefused ? alert : QPalette());
  ubUse_->setValue(ubUse_->maximum());
  ubUse_->setFormat(tr("Refused"));
  for (size_t i = 0; i < editors_.size(); ++i)
    editors_[i]->setPalette(nearest && nearest->first == knobNames_[i] ? alert : QPalette());
  nearest_->setVisible(nearest.has_value());
  reset_->setVisible(reset_->isVisibleTo(this) && !nearest);
  if (nearest)
    nearest_->setText(tr("Try %1 = %2").arg(toQt(nearest->first), toQt(nearest->second)));
}

void TilingPanel::refresh() {
  const Result<Tiling>& tiling = tiling_.current();
  const bool hasPlan = tiling && tiling->plan;
  workload_->setText(tiling ? toQt(titleOf(tiling->workload))
                     : tiling.error().code == Errc::NoNode
                         ? tr("The knobs of a workload appear here.")
                         : toQt(tiling.error().message));
  const auto& free = tiling_.freeTiling();
  if (free) {
    showKnobs(free->knobs, free->config);
  } else {
    showKnobs(tiling ? tiling->knobs : std::vector<Knob>(), tiling ? tiling->config : Config());
  }
  reset_->setVisible(tiling || free);
  ubUse_->setVisible(tiling.has_value());
  showRefusal(tiling && !hasPlan, tiling ? tiling->nearest : std::nullopt);

  if (hasPlan || (tiling && tiling->oversized)) {
    const MemoryUse use = memoryUseOf(hasPlan ? *tiling->plan : *tiling->oversized, tiling->soc);
    ubUse_->setValue(static_cast<int>(std::min(use.share, 1.0) * ubUse_->maximum()));
    ubUse_->setFormat(toQt(use.text));
  }

  QStringList notes;
  if (hasPlan) {
    const std::optional<Tiling>& usual = tiling_.defaultTiling();
    for (const Message& remark : planRemarks(*tiling->plan, usual ? &*usual->plan : nullptr))
      notes << toQt(remark);
  } else if (tiling) {
    notes << tr("Refused: %1").arg(toQt(tiling->plan.error().message));
  }
  notes_->setText(notes.join("\n\n"));
  notes_->setVisible(!notes.empty());
}

}  // namespace tilescope
