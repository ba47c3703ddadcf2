#pragma once

#include "api/run.h"
#include "api/tune.h"
#include "gui/state/controller.h"
#include "run/device_status.h"

namespace tilescope {

/// One press of Run.
struct KernelRun {
  Trial trial;
  /// As it was then, with its sources.
  Operator op;
  std::optional<Trial> vendorTrial;
};

/// Runs, searches and self-tests, and the history of their trials.
class RunController final : public QObject {
  Q_OBJECT
 public:
  RunController(Controller& controller, Jobs& jobs);

  bool canRun() const;
  bool canTuneAll() const;
  const SearchOptions& search() const { return search_; }
  /// The search that is under way, if any.
  const std::optional<Tuning>& liveTuning() const { return liveTuning_; }
  const std::vector<Trial>& history() const { return history_; }
  /// Null unless the last run was of the present Plan.
  const KernelRun* runOfPresentTiling() const;
  /// The lines of that run's verdict, beneath the headline.
  std::vector<Message> describe(const KernelRun& run) const;
  /// Of the pinned run and the last one, those that have one.
  std::vector<KernelRun> runsWithTimelines() const;
  /// Null before the first run.
  const Trial* lastTrial() const { return lastRun_ ? &lastRun_->trial : nullptr; }
  /// The search that the user stopped, until the next one starts.
  const std::optional<Tuning>& stoppedTuning() const { return stoppedTuning_; }
  bool hasPinnedRun() const { return pinnedRun_.has_value(); }
  /// The latest trial of the present Plan, if it has an emulator's counts.
  const Trial* countedTrial() const;
  /// What the kernel printed in the last run; or if it did not compile, the compiler's whole log.
  const std::string& output() const { return output_; }
  /// The command of the last search. Once its workload or its options are changed, that of the
  /// next.
  std::string tuneCommand() const;

  void setSearch(SearchOptions search);
  void run();
  /// Shows the tiling and the verdict of the session's last run, or else of its last search.
  void restoreLastRun();
  /// A timeline is not saved, so that of a restored run on the emulator is made again.
  void restoreTimeline();
  void pinLastRun(bool isPinned);
  void tune();
  /// Tunes every workload of the graph.
  void tuneAll();

  // Both hand their result to `show`, on the GUI thread.
  /// `place` is as "ssh://host", or empty for this machine.
  void listDevices(const std::string& place,
                   const std::function<void(const Result<std::vector<DeviceStatus>>&)>& show);
  void testDevice(const std::string& address,
                  const std::function<void(const std::string& report)>& show);

 signals:
  void tuningChanged();
  void historyChanged();
  void lastRunChanged();

 private:
  std::string traceCommand(api::RunRequest request) const;
  api::TuneRequest tuneRequest() const;
  void startTuning(const api::TuneRequest& request);
  api::Monitor watchTuning(const std::stop_token& stop, const std::string& node);
  void loadHistory();

  Controller& controller_;
  Jobs& jobs_;
  SearchOptions search_;
  std::optional<KernelRun> lastRun_, pinnedRun_;
  std::string output_;
  std::string lastTuneCommand_;
  /// The tiling's command when that search started.
  std::string tilingAtLastTune_;
  std::optional<Tuning> liveTuning_, stoppedTuning_;
  bool lacksTimeline_ = false;
  std::vector<Trial> history_;
};

}  // namespace tilescope
