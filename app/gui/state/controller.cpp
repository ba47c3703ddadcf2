#include "gui/state/controller.h"

#include <algorithm>

#include "analysis/explain.h"
#include "analysis/node_search.h"
#include "base/files.h"
#include "base/sorted.h"
#include "base/text.h"
#include "export/export.h"
#include "graph/extract.h"
#include "gui/state/kernel_controller.h"
#include "gui/state/navigator.h"
#include "gui/widgets/widgets.h"
#include "session/opening.h"
#include "session/recording.h"

namespace tilescope {
namespace {

constexpr int64_t kFocusRadius = 2;

class Edit final : public QUndoCommand {
 public:
  Edit(const QString& name, std::function<void()> undo, std::function<void()> redo)
      : QUndoCommand(name), undo_(std::move(undo)), redo_(std::move(redo)) {}

  void undo() override { undo_(); }
  /// The stack calls this as it takes the edit, which has been made by then.
  void redo() override {
    if (!std::exchange(isNew_, false)) redo_();
  }

 private:
  std::function<void()> undo_, redo_;
  bool isNew_ = true;
};

}  // namespace

Controller::Controller(Workbench& workbench) : workbench_(workbench) {
  for (const JobSlot& job : jobs_)
    connect(&job, &JobSlot::busyChanged, this, &Controller::busyChanged);
  connect(this, &Controller::busyChanged, this, [this] {
    if (!isBusy(Job::Run) && !isBusy(Job::Draw) && std::exchange(owesExplanation_, false))
      explain();
  });
  navigator_ = std::make_unique<Navigator>(*this, Job::Draw);
  kernels_ = std::make_unique<KernelController>(*this, workbench);
}

Controller::~Controller() = default;

bool Controller::isBusy() const { return std::ranges::any_of(jobs_, &JobSlot::isBusy); }

void Controller::stop() {
  owesExplanation_ = false;
  const bool wasPartitioning = isBusy(Job::Partition);
  for (size_t job = 0; job < jobs_.size(); ++job) {
    // The end of a search loads the history, with the trials that it kept.
    if (static_cast<Job>(job) != Job::History) jobs_[job].cancel();
  }
  if (wasPartitioning) refreshAnalysis();
}

void Controller::finishAll() {
  for (JobSlot& job : jobs_) job.finish();
}

void Controller::fail(Job job, const Error& error) {
  // The controls go back to the settings that hold.
  if (job == Job::Partition) refreshAnalysis();
  report(error);
}

void Controller::report(const Error& error) {
  emit failed(toQt(plainLine(withTypingHint(error).text())));
}

void Controller::open(const std::filesystem::path& path) {
  start(
      Job::Open, [path](const std::stop_token&) { return openSession(path); },
      [this](const Session& session) { adopt(session); });
}

void Controller::recover(const std::filesystem::path& path) {
  start(
      Job::Open, [path](const std::stop_token&) { return openSession(path); },
      [this](Session session) {
        session.file.clear();
        adopt(std::move(session));
        change([](Session& /*asItIs*/) {});
      });
}

void Controller::reload() {
  if (analysis() == nullptr || isBusy(Job::Open)) return;
  const auto keep = [kept = wanted_](Settings& settings) {
    settings = kept;
    return Status();
  };
  start(
      Job::Open,
      [path = session_.graphPath, keep](const std::stop_token&) { return openSession(path, keep); },
      [this](Session fresh) {
        Session session = session_;
        session.analysis = std::move(fresh.analysis);
        adopt(std::move(session), true);
        emit informed(tr("Read %1 again").arg(toQt(session_.graphPath.filename().string())));
      });
}

void Controller::adopt(Session session, bool keepsPlace) {
  owesExplanation_ = false;
  for (size_t index = 0; index < jobs_.size(); ++index) {
    const auto job = static_cast<Job>(index);
    if (job != Job::Export && job != Job::History) cancel(job);
  }
  discardLater(std::exchange(session_, std::move(session)));
  selection_.clear();
  found_.clear();
  if (!keepsPlace) {
    hasUnsavedWork_ = false;
    edits_.clear();
    otherInputs_.clear();
    navigator_->show(std::nullopt);
  }
  navigator_->show(session_.analysis);
  emit opened();
  refreshAnalysis();
  emit selectionChanged();
  emit trialsChanged();
}

void Controller::refreshAnalysis() {
  wanted_ = analysis() != nullptr ? analysis()->settings() : Settings();
  discardLater(std::exchange(explanation_, {}));
  cancel(Job::Explain);
  emit analysisChanged();
  emit explanationChanged();
  // The picture comes first.
  owesExplanation_ = isBusy(Job::Draw) || isBusy(Job::Run);
  if (!owesExplanation_) explain();
}

void Controller::explain() {
  if (analysis() == nullptr) return;
  start(
      Job::Explain,
      [current = *analysis()](const std::stop_token& stop) { return explainGraph(current, stop); },
      [this](Explanation explanation) {
        explanation_ = std::move(explanation);
        emit explanationChanged();
      });
}

void Controller::edit(const SettingsEdit& change) {
  if (analysis() == nullptr) return;
  Settings settings = wanted_;
  if (const Status changed = change(settings); !changed)
    return fail(Job::Partition, changed.error());
  if (settings != wanted_) repartition(settings, true);
}

void Controller::repartition(const Settings& settings, bool isUndoable) {
  wanted_ = settings;
  start(
      Job::Partition,
      [current = *analysis(), settings](const std::stop_token&) {
        Result<Analysis> next = current.with(settings);
        // Traced here, or the first widget to ask would wait for it.
        if (next) next->causes();
        return next;
      },
      [this, isUndoable](Analysis next) {
        if (isUndoable) {
          remember(
              tr("setting"), [this, old = analysis()->settings()] { repartition(old, false); },
              [this, now = next.settings()] { repartition(now, false); });
        }
        session_.analysis = std::move(next);
        hasUnsavedWork_ = true;
        navigator_->show(session_.analysis);
        refreshAnalysis();
      });
}

void Controller::remember(const QString& name, std::function<void()> undo,
                          std::function<void()> redo) {
  edits_.push(new Edit(name, std::move(undo), std::move(redo)));
}

void Controller::select(std::vector<NodeId> nodes) {
  if (nodes == selection_) return;
  selection_ = std::move(nodes);
  emit selectionChanged();
  revealSelection();
}

void Controller::revealSelection() {
  if (selection_.size() == 1) return navigator_->reveal(selection_.front());
  const Picture* picture = navigator_->picture();
  if (selection_.empty() || picture == nullptr) return;
  const auto isIn = [&](GroupId group) {
    return std::ranges::any_of(selection_,
                               [&](NodeId id) { return picture->outline->holds(group, id); });
  };
  if (!isIn(picture->group))
    isIn(Outline::kTop) ? navigator_->open({}) : navigator_->reveal(selection_.front());
}

void Controller::find(const std::string& text) {
  if (analysis() == nullptr) return;
  start(
      Job::Find,
      [current = *analysis(), text](const std::stop_token&) {
        return Result<std::vector<NodeId>>(searchNodes(current, text));
      },
      [this](std::vector<NodeId> nodes) {
        select(found_ = std::move(nodes));
        emit informed(tr("Nodes found: %1. F3 goes from one to the next.").arg(found_.size()));
      });
}

void Controller::findNext() {
  if (found_.empty()) return;
  const auto next = std::ranges::upper_bound(found_, selectedNode());
  select({next != found_.end() ? *next : found_.front()});
}

void Controller::trace(bool isUpstream) {
  if (selectedNode() == kNone) return;
  start(
      Job::Find,
      [current = *analysis(), id = selectedNode(), isUpstream](const std::stop_token&) {
        return Result<std::vector<NodeId>>(tilescope::trace(current.graph(), id, isUpstream));
      },
      [this](std::vector<NodeId> nodes) { select(std::move(nodes)); });
}

void Controller::focusOnSelection() {
  if (selection_.empty()) return;
  start(
      Job::Find,
      [current = *analysis(),
       ids = selection_](const std::stop_token&) -> Result<std::vector<NodeId>> {
        if (ids.size() == 1) return neighbourhood(current.graph(), ids[0], kFocusRadius);
        return ids.size() == 2 ? nodesBetween(current.graph(), ids[0], ids[1]) : ids;
      },
      [this](std::vector<NodeId> nodes) {
        sortUnique(nodes);
        navigator_->focusOn(std::move(nodes));
      });
}

void Controller::autosave(const std::filesystem::path& path) {
  start(
      Job::Autosave,
      [path, session = session_](const std::stop_token&) {
        Session copy = session;
        return saveSession(copy, path).map([] { return true; });
      },
      [](bool /*isSaved*/) {});
}

void Controller::change(const std::function<void(Session&)>& act, bool isWork) {
  act(session_);
  hasUnsavedWork_ |= isWork;
  emit trialsChanged();
}

InputFiles Controller::inputFiles() const {
  InputFiles inputs(workbench_);
  inputs.addNamedBy(session_);
  for (const std::filesystem::path& path : otherInputs_) {
    if (!isSameFile(path, session_.file)) inputs.add(path);
  }
  return inputs;
}

void Controller::save(const std::filesystem::path& path) {
  if (const Status allowed = inputFiles().checkOutput(path); !allowed)
    return report(allowed.error());
  // On this thread: closing the window waits for the answer, and no edit may slip in between.
  if (const Status written = saveSession(session_, path); !written)
    return fail(Job::Export, written.error());
  hasUnsavedWork_ = false;
  emit saved();
  // Saving brings in what other programs have added to the file.
  emit trialsChanged();
  emit informed(tr("Saved %1").arg(toQt(path.string())));
}

void Controller::write(
    const std::filesystem::path& path,
    const std::function<Status(const Session&, const std::stop_token&)>& writer) {
  if (isBusy(Job::Export)) return emit failed(tr("Another export is still being written."));
  InputFiles inputs = inputFiles();
  inputs.add(session_.file);
  if (const Status allowed = inputs.checkOutput(path); !allowed) return report(allowed.error());
  start(
      Job::Export,
      [writer, path, session = session_](const std::stop_token& stop) {
        return writer(session, stop).map([&] { return path; });
      },
      [this](const std::filesystem::path& written) {
        emit informed(tr("Wrote %1").arg(toQt(written.string())));
      });
}

void Controller::exportReport(const std::filesystem::path& path) {
  write(path, [&workbench = workbench_, path](const Session& session, const std::stop_token& stop) {
    return tilescope::exportReport(workbench, session, path, stop);
  });
}

void Controller::exportComparison(const std::filesystem::path& earlier,
                                  const std::filesystem::path& path) {
  protectInput(earlier);
  write(path, [earlier, path](const Session& session, const std::stop_token& stop) -> Status {
    return tilescope::exportComparison(TS_TRY(openSession(earlier)), session, path, stop);
  });
}

void Controller::exportPartition(const std::filesystem::path& path) {
  write(path, [path](const Session& session, const std::stop_token& stop) {
    return tilescope::exportPartition(session, path, stop);
  });
}

}  // namespace tilescope
