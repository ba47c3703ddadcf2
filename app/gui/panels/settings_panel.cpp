#include "gui/panels/settings_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

#include "api/views.h"
#include "gui/state/overview_controller.h"
#include "gui/widgets/theme.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

constexpr int kSliderEnd = 32;

/// Leaves text alone that the user is still typing.
void syncText(QLineEdit& edit, const std::string& text) {
  if (!edit.isModified()) edit.setText(toQt(text));
}

template <typename Name, typename Commit>
QLineEdit* lineEdit(const Name& name, const QString& placeholder, const Commit& commit) {
  auto* edit = named(new QLineEdit, name);
  edit->setPlaceholderText(placeholder);
  QObject::connect(edit, &QLineEdit::editingFinished, edit, [edit, commit] {
    if (!edit->isModified()) return;
    edit->setModified(false);
    commit(edit->text().trimmed().toStdString());
  });
  return edit;
}

}  // namespace

SettingsPanel::SettingsPanel(Controller& controller)
    : controller_(controller), summary_(plainLabel("Summary")) {
  auto* options = new QFormLayout;
  addThreshold(*options);
  addSort(*options);

  auto* more = new QWidget;
  auto* moreForm = new QFormLayout(more);
  moreForm->setContentsMargins({});
  moreForm->setRowWrapPolicy(QFormLayout::WrapAllRows);
  for (const OptionInfo& option : partitionOptionInfos()) {
    if (option.name != std::string_view(kThresholdOption) &&
        option.name != std::string_view(kTopoSortOption))
      addOption(*moreForm, option);
  }
  addInputShapes(*moreForm);
  more->hide();
  auto* toggle = named(new QToolButton, "More options");
  toggle->setText(tr("More options"));
  toggle->setCheckable(true);
  connect(toggle, &QToolButton::toggled, more, &QWidget::setVisible);

  dimensionForm_->setRowWrapPolicy(QFormLayout::WrapLongRows);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(options);
  layout->addWidget(headingLabel(tr("Dimensions")));
  layout->addLayout(dimensionForm_);
  addRemovedCauses(*layout);
  layout->addWidget(toggle);
  layout->addWidget(more);
  // Last, so that no control moves as its length changes.
  layout->addWidget(summary_);
  layout->addStretch();
  connect(&controller, &Controller::analysisChanged, this, &SettingsPanel::showAnalysis);
  connect(&controller, &Controller::sizeRefused, this, &SettingsPanel::showAnalysis);
  showAnalysis();
}

void SettingsPanel::setOption(const std::string& name, const std::string& value) {
  controller_.edit([&](Settings& settings) {
    settings.options[name] = value;
    return Status();
  });
}

void SettingsPanel::addThreshold(QFormLayout& form) {
  auto* slider = named(new QSlider(Qt::Horizontal), "Threshold slider");
  auto* spin = named(new QSpinBox, "Threshold");
  slider->setRange(-1, kSliderEnd);
  slider->setPageStep(1);
  spin->setRange(-1, 999'999);
  spin->setKeyboardTracking(false);
  spin->setToolTip(
      tr("A static cluster with fewer nodes runs as dynamic. -1 makes everything dynamic."));
  slider->setToolTip(spin->toolTip());
  const auto set = [this](int value) { setOption(kThresholdOption, std::to_string(value)); };
  connect(slider, &QSlider::valueChanged, this, set);
  connect(slider, &QSlider::sliderPressed, this, [this] { controller_.setDragging(true); });
  connect(slider, &QSlider::sliderReleased, this, [this] { controller_.setDragging(false); });
  connect(spin, &QSpinBox::valueChanged, this, set);
  syncs_.emplace_back([=](const Analysis& analysis) {
    const QSignalBlocker quietSlider(slider);
    const QSignalBlocker quietSpin(spin);
    spin->setValue(static_cast<int>(
        std::min<int64_t>(analysis.partition().options.staticOpsLowerLimit, INT_MAX)));
    if (!slider->isSliderDown()) slider->setValue(spin->value());
  });
  auto* row = new QHBoxLayout;
  row->addWidget(slider, 1);
  row->addWidget(spin);
  form.addRow(tr("Threshold"), row);
}

void SettingsPanel::addRemovedCauses(QBoxLayout& layout) {
  QLabel* names = plainLabel("Removed causes");
  auto* restore = named(new QPushButton(tr("Restore them")), "Restore the causes");
  connect(restore, &QPushButton::clicked, this, [this] { controller_.overview().restoreCauses(); });
  layout.addWidget(names);
  layout.addLayout(rowOf({restore}));
  for (QWidget* part : std::initializer_list<QWidget*>{names, restore}) part->hide();
  syncs_.emplace_back([=](const Analysis& analysis) {
    const std::set<std::string>& removed = analysis.settings().assumptions.removedCauses;
    names->setText(toQt(settingsText({}, {.assumptions = {.removedCauses = removed}})));
    for (QWidget* part : std::initializer_list<QWidget*>{names, restore})
      part->setVisible(!removed.empty());
  });
}

void SettingsPanel::addSort(QFormLayout& form) {
  auto* sorts = named(new QComboBox, "Sort");
  for (const TopoSort sort : {TopoSort::Bfs, TopoSort::Dfs, TopoSort::Rdfs, TopoSort::StableRdfs})
    sorts->addItem(toQt(nameOf(sort)));
  sorts->setToolTip(tr("The order in which GE visits nodes, which decides what merges first."));
  connect(sorts, &QComboBox::textActivated, this,
          [this](const QString& name) { setOption(kTopoSortOption, name.toStdString()); });
  syncs_.emplace_back([=](const Analysis& analysis) {
    sorts->setCurrentText(toQt(nameOf(analysis.partition().options.topoSort)));
  });
  form.addRow(tr("Node order"), sorts);
}

void SettingsPanel::addOption(QFormLayout& form, const OptionInfo& option) {
  const std::string name = option.name;
  const auto valueIn = [name](const Analysis& analysis) {
    return settingsOf(analysis.partition().options).at(name);
  };
  if (option.isSwitch) {
    auto* box = named(new QCheckBox(toQt(Message(option.label))), toQt(name));
    box->setToolTip(plainToolTip(toQt(Message(option.help))));
    connect(box, &QCheckBox::clicked, this,
            [this, name](bool on) { setOption(name, on ? "true" : "false"); });
    syncs_.emplace_back(
        [=](const Analysis& analysis) { box->setChecked(valueIn(analysis) == "true"); });
    return form.addRow(box);
  }
  QLineEdit* edit =
      lineEdit(toQt(name), {}, [this, name](const std::string& text) { setOption(name, text); });
  edit->setToolTip(plainToolTip(toQt(Message(option.help))));
  syncs_.emplace_back([=](const Analysis& analysis) { syncText(*edit, valueIn(analysis)); });
  form.addRow(toQt(Message(option.label)), edit);
}

void SettingsPanel::addInputShapes(QFormLayout& form) {
  QLineEdit* edit = lineEdit("Input shapes", "x:1,3,-1,-1;y:1~8", [this](const std::string& text) {
    controller_.edit([&](Settings& settings) {
      settings.binding.inputs.clear();
      return settings.binding.addInputShapes(text);
    });
  });
  syncs_.emplace_back([=](const Analysis& analysis) {
    syncText(*edit, analysis.settings().binding.inputShapesText());
  });
  form.addRow(tr("Input shapes, as for ATC"), edit);
}

void SettingsPanel::showDimensions(const Analysis& analysis) {
  const auto dims = analysis.shapes().inputs.namedDims();
  if (dimensionForm_->isEmpty() ||
      !std::ranges::equal(dims, dimensionNames_, {}, &InputDim::name)) {
    while (dimensionForm_->rowCount() > 0) dimensionForm_->removeRow(0);
    dimensionNames_.clear();
    dimensionEdits_.clear();
    if (dims.empty()) dimensionForm_->addRow(plainLabel({}, tr("The model fixes them all.")));
    for (const InputDim& dim : dims) {
      const auto bind = [this, name = dim.name](const std::string& text) {
        controller_.edit([&](Settings& settings) {
          settings.binding.dims.erase(name);
          return text.empty() ? Status()
                              : settings.binding.addDim(std::string(name).append("=").append(text));
        });
      };
      dimensionNames_.push_back(dim.name);
      dimensionEdits_.push_back(
          lineEdit(toQt("Dimension " + dim.name), tr("free; type 8 or 1~8"), bind));
      // Beside a long name there is no room for its hint, so it goes beneath.
      dimensionEdits_.back()->setMinimumWidth(
          fontMetrics().horizontalAdvance(dimensionEdits_.back()->placeholderText()) + 16);
      QLabel* label = plainLabel({}, toQt(dim.name));
      label->setWordWrap(false);
      label->setMinimumWidth(0);
      dimensionForm_->addRow(label, dimensionEdits_.back());
    }
  }
  const std::optional<RefusedSize>& refused = controller_.refusedSize();
  for (size_t i = 0; i < dims.size(); ++i) {
    const bool isRefused = refused && refused->dimension == dims[i].name;
    const DimRange range = isRefused ? refused->size : dims[i].range;
    syncText(*dimensionEdits_[i], range == DimRange{} ? "" : range.text());
    dimensionEdits_[i]->setPalette(isRefused ? alertPalette() : QPalette());
  }
}

void SettingsPanel::showAnalysis() {
  const Analysis* analysis = controller_.analysis();
  setEnabled(analysis != nullptr);
  summary_->setText(analysis != nullptr ? toQt(partitionSummary(*analysis))
                                        : tr("No graph is open."));
  if (analysis == nullptr) return;
  for (const Sync& sync : syncs_) sync(*analysis);
  showDimensions(*analysis);
}

}  // namespace tilescope
