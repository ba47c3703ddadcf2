#pragma once

#include <QObject>
#include <QUndoStack>

#include "analysis/explanation.h"
#include "analysis/refused_size.h"
#include "api/choices.h"

namespace tilescope {

class ComparisonController;
class Exporter;
class FixController;
class Jobs;
class LayoutCache;
class Navigator;
class OverviewController;
class Queries;
class RunController;
class TilingController;
class TimingController;
class WorkloadController;

/// The window's tabs, in their order, and so workspace by workspace.
enum class Tab : uint8_t {
  Start,
  Graph,
  Shapes,
  Stages,
  Problems,
  Causes,
  Sweep,
  Gears,
  Compare,
  StaticModel,
  ModelRuns,
  Tiling,
  Timeline,
  Tuning,
  Profile
};

/// The root of the window's state: the open session, its settings and the selection. Widgets show
/// the state and report what the user wants. The state fills the API's requests, and has them
/// answered off the GUI thread. A step that fails changes nothing.
class Controller final : public QObject {
  Q_OBJECT
 public:
  explicit Controller(api::Services& services);
  ~Controller() override;

  Navigator& navigator() const { return *navigator_; }
  TilingController& tiling() const { return *tiling_; }
  WorkloadController& workloads() const { return *workloads_; }
  RunController& runs() const { return *runs_; }
  ComparisonController& comparison() const { return *comparison_; }
  FixController& fixing() const { return *fixing_; }
  TimingController& timing() const { return *timing_; }
  OverviewController& overview() const { return *overview_; }
  Queries& queries() const { return *queries_; }
  Exporter& exporter() const { return *exporter_; }
  QUndoStack& edits() { return edits_; }

  const Session& session() const { return session_; }
  /// Null while no graph is open.
  const Analysis* analysis() const { return session_.analysis ? &*session_.analysis : nullptr; }
  /// The open graph under its present settings, for a request. It has no path if there is no graph.
  api::Source source() const;
  const Explanation& explanation() const { return explanation_; }
  /// False while the explanation is being worked out.
  bool isExplained() const { return isExplained_; }
  const std::vector<NodeId>& selection() const { return selection_; }
  /// kNone unless exactly one node is selected.
  NodeId selectedNode() const { return selection_.size() == 1 ? selection_.front() : kNone; }
  /// Why the selected node is dynamic; empty if it is not.
  Chain explainSelectedNode() const;
  /// The size that the last edit failed on, until the next edit.
  const std::optional<RefusedSize>& refusedSize() const { return refusedSize_; }
  bool hasUnsavedWork() const { return hasUnsavedWork_; }
  bool isBusy() const;
  bool isMeasuring() const;
  /// Whether a job is under way that would not simply start again.
  bool hasWorkToLose() const;
  /// What is under way, in words; empty if nothing is.
  QString activity() const;
  /// The command that gives what the tab shows; empty while it shows nothing.
  std::string commandFor(Tab tab) const;

  void open(const std::filesystem::path& path);
  /// Opens what `autosave` wrote, as work that has no file yet.
  void recover(const std::filesystem::path& path);
  /// Takes up the session of another Controller.
  void resume(Session session, bool isUnsaved);
  /// Reads the graph again, and keeps the settings, the runs and the user's place.
  void reload();
  void save(const std::filesystem::path& path);
  void autosave(const std::filesystem::path& path);
  /// Stops an autosave that is under way, and waits until it has ended.
  void finishAutosave();

  void edit(const SettingsEdit& change);
  /// Binds the refused dimension to the nearest size that works.
  void tryNearestSize();
  /// The edits of one drag are undone together.
  void setDragging(bool isDragging) { drag_ = isDragging ? ++drags_ : 0; }
  void select(std::vector<NodeId> nodes);
  /// Selects every node that `api::findNodes` finds.
  void find(const std::string& text);
  /// Selects the next of the nodes that were found.
  void findNext();
  /// Selects all that the selected node depends on, or that depends on it.
  void trace(bool isUpstream);
  /// Draws only around the selected node, or between the two selected.
  void focusOnSelection();

  void stop();
  /// Stops every job, and waits until they have ended.
  void finishAll();

  // For the other parts of the state.

  /// Makes a change that has just been made undoable. It joins the last one, if that was of the
  /// same `drag`.
  void remember(const QString& name, std::function<void()> undo, std::function<void()> redo,
                int drag = 0);
  /// Notes what a tab shows, so that it is saved.
  void changeViews(const std::function<void(SessionViews&)>& act);
  /// Changes the session's runs, tunings or SoC.
  void change(const std::function<void(Session&)>& act, bool isWork = true);
  void report(const Error& error);
  void setCommand(Tab tab, std::string command) { commands_[tab] = std::move(command); }
  /// Keeps exports and saves off a file that a tab has read, such as a profile.
  void protectInput(const std::filesystem::path& path) { otherInputs_.insert(path); }
  const std::set<std::filesystem::path>& otherInputs() const { return otherInputs_; }
  LayoutCache& layouts() const { return *layouts_; }

 signals:
  /// Another graph is open. `analysisChanged` follows.
  void opened();
  void analysisChanged();
  void sizeRefused();
  void explanationChanged();
  void selectionChanged();
  void trialsChanged();
  void busyChanged();
  void saved();
  void stopped();
  void failed(const QString& problem);
  void informed(const QString& news);

 private:
  void startOpening(const api::Source& source, const std::function<void(Session)>& take);
  void adopt(Session session, bool keepsPlace = false);
  void refreshAnalysis();
  void repartition(const Settings& settings, bool isUndoable);
  void refuse(const Settings& settings, const Error& error);
  void revealSelection();
  void scheduleExplanation();

  Session session_;
  std::set<std::filesystem::path> otherInputs_;
  /// Runs ahead of the session's settings while a partition is under way, so that quick edits add
  /// up.
  Settings wanted_;
  std::optional<RefusedSize> refusedSize_;
  Explanation explanation_;
  std::vector<NodeId> selection_;
  std::vector<NodeId> found_;
  std::map<Tab, std::string> commands_;
  QUndoStack edits_;
  bool owesExplanation_ = false, isExplained_ = false;
  /// The number of the drag that is under way; 0 for none.
  int drag_ = 0, drags_ = 0;
  bool hasUnsavedWork_ = false;

  std::unique_ptr<LayoutCache> layouts_;
  std::unique_ptr<Jobs> jobs_;
  std::unique_ptr<Navigator> navigator_;
  std::unique_ptr<WorkloadController> workloads_;
  std::unique_ptr<TilingController> tiling_;
  std::unique_ptr<RunController> runs_;
  std::unique_ptr<ComparisonController> comparison_;
  std::unique_ptr<FixController> fixing_;
  std::unique_ptr<TimingController> timing_;
  std::unique_ptr<OverviewController> overview_;
  std::unique_ptr<Queries> queries_;
  std::unique_ptr<Exporter> exporter_;
};

}  // namespace tilescope
