#pragma once

#include <QObject>
#include <QUndoStack>
#include <array>

#include "analysis/explain.h"
#include "draw/layout.h"
#include "gui/state/job_slot.h"
#include "measure/workbench.h"
#include "session/input_files.h"
#include "session/session.h"

namespace tilescope {

class KernelController;
class Navigator;

/// The window's state. Widgets show it and report what the user wants; this calls the same API as
/// the command line, off the GUI thread. A step that fails changes nothing.
class Controller final : public QObject {
  Q_OBJECT

 public:
  enum class Job : uint8_t {
    Open,
    Partition,
    Draw,
    DrawBefore,
    DrawAfter,
    Find,
    Shapes,
    Autosave,
    Explain,
    Run,
    History,
    Export,
    Sweep,
    Compare,
    Stages,
    Gears,
    Workloads,
    Devices,
    Profile,
    Estimate,
    Count
  };

  explicit Controller(Workbench& workbench);
  ~Controller() override;

  KernelController& kernels() const { return *kernels_; }
  Navigator& navigator() const { return *navigator_; }
  QUndoStack& edits() { return edits_; }
  LayoutCache& layouts() { return layouts_; }
  const Session& session() const { return session_; }
  /// Null while no graph is open.
  const Analysis* analysis() const { return session_.analysis ? &*session_.analysis : nullptr; }
  const Explanation& explanation() const { return explanation_; }
  const std::vector<NodeId>& selection() const { return selection_; }
  /// kNone unless exactly one node is selected.
  NodeId selectedNode() const { return selection_.size() == 1 ? selection_.front() : kNone; }
  bool hasUnsavedWork() const { return hasUnsavedWork_; }
  bool isBusy() const;
  bool isBusy(Job job) const { return jobs_[static_cast<size_t>(job)].isBusy(); }

  void open(const std::filesystem::path& path);
  /// Opens what `autosave` wrote, as work that has no file yet.
  void recover(const std::filesystem::path& path);
  /// Reads the graph again, and keeps the settings, the runs and the user's place.
  void reload();
  void autosave(const std::filesystem::path& path);
  void save(const std::filesystem::path& path);
  void edit(const SettingsEdit& change);
  void select(std::vector<NodeId> nodes);
  /// Selects what `searchNodes` finds.
  void find(const std::string& text);
  /// Selects one of those after another.
  void findNext();
  /// Selects all that the selected node depends on, or that depends on it.
  void trace(bool isUpstream);
  /// Draws only around the selected node, or between the two selected.
  void focusOnSelection();

  /// Makes a change that has just been made undoable.
  void remember(const QString& name, std::function<void()> undo, std::function<void()> redo);

  /// Changes the session's runs, tunings or SoC.
  void change(const std::function<void(Session&)>& act, bool isWork = true);
  void report(const Error& error);

  /// Keeps exports and saves off a file that a page has read, such as a profile.
  void protectInput(const std::filesystem::path& path) { otherInputs_.insert(path); }
  void exportReport(const std::filesystem::path& path);
  void exportComparison(const std::filesystem::path& earlier, const std::filesystem::path& path);
  void exportPartition(const std::filesystem::path& path);
  void write(const std::filesystem::path& path,
             const std::function<Status(const Session&, const std::stop_token&)>& writer);
  void stop();
  /// Cancels it, and waits until it has ended.
  void finish(Job job) { jobs_[static_cast<size_t>(job)].finish(); }
  void finishAll();
  void cancel(Job job) { jobs_[static_cast<size_t>(job)].cancel(); }

  /// Runs `work(stop)`, which returns a Result and must capture by value. Its value goes to `show`
  /// on the GUI thread, and its error to `failed`.
  template <typename Work, typename Show>
  void start(Job job, const Work& work, const Show& show) {
    jobs_[static_cast<size_t>(job)].start(
        [=, this](const std::stop_token& stop) -> JobSlot::Finish {
          // Shared, so that a large result is never copied on its way.
          return [=, this, result = std::make_shared<decltype(work(stop))>(work(stop))] {
            *result ? show(std::move(**result)) : fail(job, result->error());
          };
        });
  }

  /// Starts the job `Run`. The explanation waits for it, as it would share the cores that are
  /// timed.
  template <typename Work, typename Show>
  void startMeasuring(const Work& work, const Show& show) {
    const bool wasExplaining = isBusy(Job::Explain);
    start(Job::Run, work, show);
    jobs_[static_cast<size_t>(Job::Explain)].cancel();
    owesExplanation_ |= wasExplaining;
  }

 signals:
  /// Another graph is open. `analysisChanged` follows.
  void opened();
  void analysisChanged();
  void explanationChanged();
  void selectionChanged();
  void trialsChanged();
  void busyChanged();
  void saved();
  void failed(const QString& problem);
  void informed(const QString& news);

 private:
  void fail(Job job, const Error& error);
  void adopt(Session session, bool keepsPlace = false);
  void refreshAnalysis();
  void repartition(const Settings& settings, bool isUndoable);
  void revealSelection();
  void explain();
  /// All that the window has read, except for the session's own file.
  InputFiles inputFiles() const;

  Workbench& workbench_;
  Session session_;
  std::set<std::filesystem::path> otherInputs_;
  /// Runs ahead of the session's while a cut is under way, so that quick edits add up.
  Settings wanted_;
  Explanation explanation_;
  std::vector<NodeId> selection_;
  std::vector<NodeId> found_;
  QUndoStack edits_;
  LayoutCache layouts_;
  std::unique_ptr<Navigator> navigator_;
  bool owesExplanation_ = false;
  bool hasUnsavedWork_ = false;
  std::unique_ptr<KernelController> kernels_;
  // Last, so that jobs end before what they use is destroyed.
  std::array<JobSlot, static_cast<size_t>(Job::Count)> jobs_;
};

}  // namespace tilescope
