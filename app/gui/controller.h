#pragma once

#include <QObject>
#include <array>

#include "gui/job_slot.h"
#include "partition/explain.h"
#include "report/picture.h"
#include "session/workbench.h"

namespace tilescope {

class KernelController;

/// The window's state. Widgets show it and report what the user wants; this calls the same API as
/// the command line, off the GUI thread. A step that fails changes nothing.
class Controller final : public QObject {
  Q_OBJECT

 public:
  enum class Job : uint8_t {
    Open,
    Cut,
    Draw,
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
  const Session& session() const { return session_; }
  /// Null while no graph is open.
  const Analysis* analysis() const { return session_.analysis ? &*session_.analysis : nullptr; }
  const std::shared_ptr<const Picture>& picture() const { return picture_; }
  const Explanation& explanation() const { return explanation_; }
  const std::vector<NodeId>& selection() const { return selection_; }
  /// kNone unless exactly one node is selected.
  NodeId selectedNode() const { return selection_.size() == 1 ? selection_.front() : kNone; }
  /// What the graph is coloured by; empty for its clusters.
  const NodeTimes& nodeTimes() const { return nodeTimes_; }
  bool hasUnsavedWork() const { return hasUnsavedWork_; }
  bool isBusy() const;
  bool isBusy(Job job) const { return jobs_[static_cast<size_t>(job)].isBusy(); }

  void open(const std::filesystem::path& path);
  void save(const std::filesystem::path& path);
  void edit(const SettingsEdit& change);
  void select(std::vector<NodeId> nodes);
  /// Selects the nodes whose name or type holds `text`.
  void find(const std::string& text);

  /// Draws only around the selected node, or between the two selected.
  void focusOnSelection();
  void showWholeGraph();

  void setNodeTimes(NodeTimes times);

  /// Changes the session's runs, tunings or SoC.
  void change(const std::function<void(Session&)>& act, bool isWork = true);
  void report(const Error& error);

  void exportReport(const std::filesystem::path& path);
  void exportCut(const std::filesystem::path& path);
  void write(const std::filesystem::path& path,
             const std::function<Status(const Session&, const std::stop_token&)>& writer);
  void stop();

  /// Runs `work(stop)`, which returns a Result and must capture by value. Its value goes to `show`
  /// on the GUI thread, and its error to `failed`.
  template <typename Work, typename Show>
  void start(Job job, const Work& work, const Show& show) {
    jobs_[static_cast<size_t>(job)].start([=,
                                           this](const std::stop_token& stop) -> JobSlot::Finish {
      return [=, this, result = work(stop)] { result ? show(*result) : fail(job, result.error()); };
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
  void pictureChanged();
  void explanationChanged();
  void selectionChanged();
  void nodeTimesChanged();
  void trialsChanged();
  void busyChanged();
  void saved();
  void failed(const QString& problem);
  void informed(const QString& news);

 private:
  void fail(Job job, const Error& error);
  void adopt(Session session);
  void refreshAnalysis();
  void draw(std::vector<NodeId> nodes);
  void explain();

  Workbench& workbench_;
  Session session_;
  /// Runs ahead of the session's while a cut is under way, so that quick edits add up.
  Settings wanted_;
  std::shared_ptr<const Picture> picture_;
  Explanation explanation_;
  std::vector<NodeId> selection_;
  NodeTimes nodeTimes_;
  bool owesExplanation_ = false;
  bool hasUnsavedWork_ = false;
  std::unique_ptr<KernelController> kernels_;
  // Last, so that jobs end before what they use is destroyed.
  std::array<JobSlot, static_cast<size_t>(Job::Count)> jobs_;
};

}  // namespace tilescope
