#include "gui/panels/target_bar.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QToolBar>

#include "gui/state/tiling_controller.h"

namespace tilescope {
namespace {

/// A list of values whose last entry opens a dialog for another.
class Choice final : public QComboBox {
  Q_DECLARE_TR_FUNCTIONS(Choice)

 public:
  using Current = std::function<std::string()>;

  Choice(const std::vector<std::string>& values, const QString& other, Current current,
         const std::function<void(const std::string&)>& choose,
         const std::function<void()>& askForOther)
      : current_(std::move(current)) {
    setSizeAdjustPolicy(AdjustToContents);
    for (const std::string& value : values) addItem(toQt(value), toQt(value));
    addItem(other);
    connect(this, &QComboBox::activated, this, [=, this](int index) {
      if (index + 1 < count()) return choose(itemData(index).toString().toStdString());
      showCurrent();
      askForOther();
    });
    showCurrent();
  }

  void showCurrent() {
    const QString value = toQt(current_());
    const auto indexOf = [&] { return findData(value, Qt::UserRole, Qt::MatchFixedString); };
    if (indexOf() < 0)
      insertItem(count() - 1, value.startsWith('/') ? value.section('/', -1) : value, value);
    setCurrentIndex(indexOf());
  }

 private:
  Current current_;
};

}  // namespace

void addTargetChoices(QToolBar& toolBar, Controller& controller, const FileChooser& chooseFile,
                      const std::function<void()>& showDevices) {
  TilingController& tiling = controller.tiling();
  std::vector<std::string> names;
  for (const Soc& soc : knownSocs()) names.push_back(soc.name);
  auto* socs = new Choice(
      names, Choice::tr("Platform file…"), [&tiling] { return tiling.soc(); },
      [&tiling](const std::string& soc) { tiling.setSoc(soc); },
      [&tiling, chooseFile] {
        const auto path = chooseFile(FileUse::Open, Choice::tr("Open a CANN platform file"),
                                     Choice::tr("Platform file (*.ini)"), {});
        if (!path.empty()) tiling.setSoc(path);
      });
  auto* devices = new Choice(
      {"cpu", "ascend_emu"}, Choice::tr("Devices…"), [&tiling] { return tiling.device().text(); },
      [&tiling](const std::string& device) { tiling.setDevice(device); }, showDevices);
  toolBar.addWidget(new QLabel(Choice::tr(" Plan for ")));
  toolBar.addWidget(named(socs, "SoC"));
  toolBar.addWidget(new QLabel(Choice::tr(" Run on ")));
  toolBar.addWidget(named(devices, "Device"));
  for (Choice* choice : {socs, devices}) {
    QObject::connect(&tiling, &TilingController::deviceChanged, choice, &Choice::showCurrent);
    QObject::connect(&tiling, &TilingController::tilingChanged, choice, &Choice::showCurrent);
    QObject::connect(&controller, &Controller::opened, choice, &Choice::showCurrent);
  }
}

}  // namespace tilescope
