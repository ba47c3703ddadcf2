#include "gui/state/controller.h"

#include <algorithm>

#include "api/browse.h"
#include "api/workspace.h"
#include "base/text.h"
#include "flags/command_line.h"
#include "gui/qt_text.h"
#include "gui/state/comparison_controller.h"
#include "gui/state/discard.h"
#include "gui/state/exporter.h"
#include "gui/state/fix_controller.h"
#include "gui/state/jobs.h"
#include "gui/state/navigator.h"
#include "gui/state/overview_controller.h"
#include "gui/state/queries.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/timing_controller.h"
#include "gui/state/workload_controller.h"

namespace tilescope {
namespace {

class Edit final : public QUndoCommand {
 public:
  Edit(const QString& name, std::function<void()> undo, std::function<void()> redo, int drag)
      : QUndoCommand(name), undo_(std::move(undo)), redo_(std::move(redo)), drag_(drag) {}

  int id() const override { return drag_ != 0 ? drag_ : -1; }
  bool mergeWith(const QUndoCommand* later) override {
    redo_ = static_cast<const Edit*>(later)->redo_;
    return true;
  }

  void undo() override { undo_(); }
  /// The stack calls this as it takes the edit, which has been made by then.
  void redo() override {
    if (!std::exchange(isNew_, false)) redo_();
  }

 private:
  std::function<void()> undo_, redo_;
  int drag_;
  bool isNew_ = true;
};

/// Counting on first use would hold the GUI thread.
void countWorkAhead(const Analysis& analysis) { analysis.nodeWork(); }

}  // namespace

Controller::Controller(api::Services& services)
    : layouts_(std::make_unique<LayoutCache>()), jobs_(std::make_unique<Jobs>(services)) {
  connect(jobs_.get(), &Jobs::busyChanged, this, [this] {
    scheduleExplanation();
    emit busyChanged();
  });
  connect(jobs_.get(), &Jobs::failed, this, [this](Job job, const Error& error) {
    job == Job::Partition ? refuse(wanted_, error) : report(error);
  });
  navigator_ = std::make_unique<Navigator>(*this, *jobs_, Job::Draw);
  workloads_ = std::make_unique<WorkloadController>(*this, *jobs_);
  tiling_ = std::make_unique<TilingController>(*this, *jobs_);
  runs_ = std::make_unique<RunController>(*this, *jobs_);
  comparison_ = std::make_unique<ComparisonController>(*this, *jobs_);
  fixing_ = std::make_unique<FixController>(*this, *jobs_);
  timing_ = std::make_unique<TimingController>(*this, *jobs_);
  overview_ = std::make_unique<OverviewController>(*this, *jobs_);
  queries_ = std::make_unique<Queries>(*this, *jobs_);
  exporter_ = std::make_unique<Exporter>(*this, *jobs_);
}

Controller::~Controller() { finishAll(); }

bool Controller::isBusy() const { return jobs_->isBusy(); }

bool Controller::isMeasuring() const { return jobs_->isBusy(Job::Measure); }

bool Controller::hasWorkToLose() const {
  return std::ranges::any_of(
      std::array{Job::Open, Job::Partition, Job::Measure, Job::WriteFix, Job::Export},
      [this](Job job) { return jobs_->isBusy(job); });
}

QString Controller::activity() const {
  return jobs_->isBusy(Job::Open)       ? tr("Reading the file…")
         : isMeasuring()                ? tr("Running…")
         : jobs_->isBusy(Job::WriteFix) ? tr("Writing and verifying…")
         : jobs_->isBusy(Job::Export)   ? tr("Exporting…")
         : jobs_->isBusy(Job::Draw)     ? tr("Laying out…")
         : isBusy()                     ? tr("Working…")
                                        : QString();
}

api::Source Controller::source() const {
  // Without the runs and the tunings, which only a report needs.
  return api::sourceOf(
      {.graphPath = session_.graphPath, .analysis = session_.analysis, .soc = session_.soc});
}

std::string Controller::commandFor(Tab tab) const {
  if (tab == Tab::Tiling) return tiling_->command();
  if (tab == Tab::Tuning) return runs_->tuneCommand();
  if (tab == Tab::Causes && analysis() != nullptr)
    return commandLineOf(api::ExplainRequest{.source = source(), .skipsMeasuring = true},
                         jobs_->services());
  if (tab == Tab::Graph && analysis() != nullptr) {
    return commandLineOf(
        api::PartitionRequest{.source = source(), .soc = tiling_->chosenAscendSoc()},
        jobs_->services());
  }
  return commands_.contains(tab) ? commands_.at(tab) : "";
}

void Controller::stop() {
  const bool wasPartitioning = jobs_->isBusy(Job::Partition);
  owesExplanation_ = false;
  emit stopped();
  // The end of a search loads the history, and the knobs on screen must get their Plan.
  jobs_->cancelAllBut({Job::History, Job::ModelHistory, Job::Plan, Job::Overview});
  if (wasPartitioning) refreshAnalysis();
}

void Controller::finishAll() { jobs_->finishAll(); }

void Controller::report(const Error& error) {
  emit failed(toQt(plainLine(withTypingHint(error).text())));
}

void Controller::startOpening(const api::Source& source, const std::function<void(Session)>& take) {
  jobs_->start(
      Job::Open,
      [source](api::Services& services, const api::Monitor&) {
        Result<Session> session = api::open(services, source);
        if (session && session->analysis) countWorkAhead(*session->analysis);
        return session;
      },
      take);
}

void Controller::open(const std::filesystem::path& path) {
  startOpening({path}, [this](Session session) { adopt(std::move(session)); });
}

void Controller::recover(const std::filesystem::path& path) {
  startOpening({path}, [this](Session session) {
    session.file.clear();
    resume(std::move(session), /*isUnsaved=*/true);
  });
}

void Controller::resume(Session session, bool isUnsaved) {
  adopt(std::move(session));
  change([](Session& /*asItIs*/) {}, isUnsaved);
}

void Controller::reload() {
  if (analysis() == nullptr || jobs_->isBusy(Job::Open)) return;
  startOpening({.path = session_.graphPath, .changes = {wanted_}}, [this](Session fresh) {
    Session session = session_;
    session.analysis = std::move(fresh.analysis);
    session.graphHash = fresh.graphHash;
    adopt(std::move(session), /*keepsPlace=*/true);
    emit informed(tr("Read %1 again").arg(toQt(session_.graphPath.filename().string())));
  });
}

void Controller::adopt(Session session, bool keepsPlace) {
  owesExplanation_ = false;
  jobs_->cancelAllBut({Job::Export, Job::History, Job::ModelHistory});
  discardLater(std::exchange(session_, std::move(session)));
  selection_.clear();
  found_.clear();
  discardLater(std::exchange(explanation_, {}));
  commands_.clear();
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
  runs_->restoreLastRun();
}

void Controller::refreshAnalysis() {
  refusedSize_.reset();
  jobs_->cancel(Job::FindSize);
  wanted_ = analysis() != nullptr ? analysis()->settings() : Settings();
  discardLater(std::exchange(explanation_, {}));
  owesExplanation_ = false;
  isExplained_ = analysis() != nullptr && analysis()->partition().failure;
  jobs_->cancel(Job::Explain);
  emit analysisChanged();
  emit explanationChanged();
  owesExplanation_ = analysis() != nullptr;
  scheduleExplanation();
}

/// The explanation waits for the picture, and gives way to a measurement, whose cores it would
/// share.
void Controller::scheduleExplanation() {
  if (isMeasuring() && jobs_->isBusy(Job::Explain)) {
    owesExplanation_ = true;
    jobs_->cancel(Job::Explain);
  }
  if (isMeasuring() || jobs_->isBusy(Job::Draw) || !std::exchange(owesExplanation_, false)) return;

  // Hashed now, so that saving, which runs on the GUI thread, need not read the whole model.
  jobs_->startAndDeliver(
      Job::Hash,
      [hash = session_.graphHash](api::Services&, const api::Monitor&) { return hash.get(); },
      [](const Result<std::string>& /*keptBySession*/) {});
  if (analysis()->partition().failure) return;
  jobs_->ask(Job::Explain, api::explain, {.source = source(), .skipsMeasuring = true},
             [this](api::ExplainResult result) {
               explanation_ = std::move(result.explanation);
               isExplained_ = true;
               emit explanationChanged();
             });
}

Chain Controller::explainSelectedNode() const {
  if (selectedNode() == kNone) return {};
  const auto result =
      api::explain(jobs_->services(), {source(), analysis()->graph().pathOf(selectedNode())});
  return result ? result->chain : Chain();
}

void Controller::edit(const SettingsEdit& change) {
  if (analysis() == nullptr) return;
  Settings settings = wanted_;
  if (const Status changed = change(settings); !changed) {
    refreshAnalysis();
    return report(changed.error());
  }
  if (settings != wanted_) repartition(settings, /*isUndoable=*/true);
}

void Controller::repartition(const Settings& settings, bool isUndoable) {
  wanted_ = settings;
  const auto work = [current = *analysis(), settings](api::Services&, const api::Monitor&) {
    Result<Analysis> next = api::applySettings(current, settings);
    if (next) countWorkAhead(*next);
    return next;
  };
  jobs_->start(Job::Partition, work, [this, isUndoable, drag = drag_](Analysis next) {
    if (isUndoable) {
      remember(
          tr("setting"), [this, old = analysis()->settings()] { repartition(old, false); },
          [this, now = next.settings()] { repartition(now, false); }, drag);
    }
    session_.analysis = std::move(next);
    hasUnsavedWork_ = true;
    navigator_->show(session_.analysis);
    refreshAnalysis();
  });
}

void Controller::refuse(const Settings& settings, const Error& error) {
  const auto work = [current = *analysis(), settings](api::Services&, const api::Monitor& monitor) {
    return api::findRefusedSize(current, settings, monitor.stop);
  };
  // The controls go back to the settings that hold.
  refreshAnalysis();
  report(error);
  jobs_->startAndDeliver(Job::FindSize, work, [this](std::optional<RefusedSize> refused) {
    refusedSize_ = std::move(refused);
    if (refusedSize_) emit sizeRefused();
  });
}

void Controller::tryNearestSize() {
  if (!refusedSize_ || !refusedSize_->nearest) return;
  edit([refused = *refusedSize_](Settings& settings) {
    settings.binding.dims[refused.dimension] = DimRange::fixed(*refused.nearest);
    return Status();
  });
}

void Controller::remember(const QString& name, std::function<void()> undo,
                          std::function<void()> redo, int drag) {
  edits_.push(new Edit(name, std::move(undo), std::move(redo), drag));
}

void Controller::changeViews(const std::function<void(SessionViews&)>& act) {
  SessionViews views = session_.views;
  act(views);
  if (views != session_.views) change([&](Session& session) { session.views = views; });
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
  if (isIn(picture->group)) return;
  if (isIn(Outline::kTop)) return navigator_->open({});
  navigator_->reveal(selection_.front());
}

void Controller::find(const std::string& text) {
  if (analysis() == nullptr) return;
  const auto work = [current = *analysis(), text](api::Services&, const api::Monitor&) {
    return api::findNodes(current, text);
  };
  jobs_->startAndDeliver(Job::Find, work, [this](std::vector<NodeId> nodes) {
    found_ = std::move(nodes);
    select(found_);
    emit informed(
        found_.empty() ? tr("No node matches.")
        : found_.size() == 1
            ? tr("One node matches.")
            : tr("%1 nodes match. Enter or F3 goes from one to the next.").arg(found_.size()));
  });
}

void Controller::findNext() {
  if (found_.empty()) return;
  const auto next = std::ranges::upper_bound(found_, selectedNode());
  select({next != found_.end() ? *next : found_.front()});
}

void Controller::trace(bool isUpstream) {
  if (selectedNode() == kNone) return;
  const auto work = [current = *analysis(), id = selectedNode(), isUpstream](api::Services&,
                                                                             const api::Monitor&) {
    return api::traceNode(current, id, isUpstream);
  };
  jobs_->startAndDeliver(Job::Find, work,
                         [this](std::vector<NodeId> nodes) { select(std::move(nodes)); });
}

void Controller::focusOnSelection() {
  if (selection_.empty()) return;
  if (selection_.size() > 2) {
    std::vector<NodeId> nodes = selection_;
    std::ranges::sort(nodes);
    return navigator_->focusOn(std::move(nodes));
  }
  const Graph& graph = analysis()->graph();
  const api::ExtractRequest request{
      .source = source(),
      .node = graph.pathOf(selection_.front()),
      .farNode = selection_.size() == 2 ? graph.pathOf(selection_.back()) : ""};
  jobs_->ask(Job::Find, api::extract, request,
             [this](api::ExtractResult result) { navigator_->focusOn(std::move(result.nodes)); });
}

void Controller::change(const std::function<void(Session&)>& act, bool isWork) {
  act(session_);
  hasUnsavedWork_ |= isWork;
  emit trialsChanged();
}

void Controller::autosave(const std::filesystem::path& path) {
  const auto work = [path, session = session_](api::Services&, const api::Monitor&) {
    Session copy = session;
    return api::save(copy, path);
  };
  jobs_->startAndDeliver(Job::Autosave, work, [this](const Status& written) {
    if (!written) report(written.error());
  });
}

void Controller::finishAutosave() { jobs_->finish(Job::Autosave); }

void Controller::save(const std::filesystem::path& path) {
  // On this thread: closing the window waits for the answer, and no edit may slip in between.
  const Status written =
      api::checkSavePath(jobs_->services(), session_, otherInputs_, path).and_then([&] {
        return api::save(session_, path);
      });
  if (!written) return report(written.error());
  hasUnsavedWork_ = false;
  emit saved();
  // Saving brings in what other programs have added to the file.
  emit trialsChanged();
  emit informed(tr("Saved %1").arg(toQt(path.string())));
}

}  // namespace tilescope
