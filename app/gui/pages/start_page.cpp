#include "gui/pages/start_page.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

#include "api/workspace.h"
#include "gui/state/autosave.h"
#include "gui/widgets/theme.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

class StartPage final : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(StartPage)

 public:
  StartPage(const QStringList& recentFiles, const StartActions& actions) {
    list_->setFrameShape(QFrame::NoFrame);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSpacing(2);
    list_->viewport()->setAutoFillBackground(false);
    list_->viewport()->setCursor(Qt::PointingHandCursor);

    const std::vector<std::filesystem::path> abandoned = Autosave::abandonedWork();
    if (!abandoned.empty()) addHeading(tr("Unsaved work"));
    for (const std::filesystem::path& file : abandoned) {
      const QDateTime time = QFileInfo(file).lastModified();
      add(tr("Recover the work of %1").arg(time.toString("yyyy-MM-dd hh:mm")), file,
          actions.recover);
    }
    if (!recentFiles.empty()) addHeading(tr("Recent files"));
    for (const QString& file : recentFiles) add(file, file.toStdString(), actions.open);
    addHeading(tr("Examples"));
    add(tr("A recommender model with two free dimensions"),
        api::examplesFolder() / "recommender.onnx", actions.open);
    add(tr("Saved work on a speech model: a static version, a tuned MatMul and a timeline"),
        api::examplesFolder() / "speech.session.json", actions.open);
    add(tr("A slow kernel, to make faster by its advice"),
        api::examplesFolder() / "scale/scale.toml", actions.open);
    add(tr("A kernel of one's own: RMSNorm"), api::examplesFolder() / "rmsnorm/rmsnorm.toml",
        actions.open);

    QLabel* title = headingLabel("Tilescope");
    QFont font = title->font();
    font.setPointSizeF(1.8 * font.pointSizeF());
    title->setFont(font);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(64, 40, 64, 8);
    layout->addWidget(title);
    layout->addWidget(plainLabel({}, tr("See why a model runs in dynamic pieces on an Ascend NPU, "
                                        "make it static, and tune its kernels.")));
    auto* choose = named(new QPushButton(iconNamed("open"), tr("Open…")), "Choose a file");
    choose->setMinimumSize(140, 36);
    connect(choose, &QPushButton::clicked, this, actions.chooseFile);
    layout->addSpacing(12);
    layout->addLayout(
        rowOf({choose,
               new QLabel(tr(
                   "or drop an ONNX model, a GE dump, a kernel's manifest or saved work here"))}));
    layout->addWidget(list_, 1);
    // One click opens, and so does Enter.
    const auto act = [this](const QListWidgetItem* item) {
      if (const auto& open = acts_[list_->row(item)]) open();
    };
    connect(list_, &QListWidget::itemClicked, this, act);
    list_
        ->addAction({}, Qt::Key_Return, this,
                    [this, act] {
                      if (list_->currentItem() != nullptr) act(list_->currentItem());
                    })
        ->setShortcutContext(Qt::WidgetShortcut);
  }

 private:
  void addHeading(const QString& text) {
    auto* item = new QListWidgetItem(text, list_);
    item->setFlags(Qt::NoItemFlags);
    item->setForeground(QColor(0x808892));
    item->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
    item->setSizeHint({0, 2 * fontMetrics().height()});
    acts_.emplace_back();
  }

  void add(const QString& text, const std::filesystem::path& file,
           const std::function<void(const std::filesystem::path&)>& act) {
    list_->addItem(new QListWidgetItem(iconNamed("open"), text));
    acts_.emplace_back([act, file] { act(file); });
  }

  QListWidget* list_ = named(new QListWidget, "Start");
  std::vector<std::function<void()>> acts_;
};

}  // namespace

QWidget* makeStartPage(const QStringList& recentFiles, const StartActions& actions) {
  return new StartPage(recentFiles, actions);
}

}  // namespace tilescope
