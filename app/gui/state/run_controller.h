#pragma once

#include "api/tune.h"
#include "gui/state/controller.h"
#include "run/device_status.h"

namespace tilescope {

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
  /// The latest trial with an emulator's counts for the present Plan; null if there is none.
  const Trial* countedTrial() const;
  /// What the kernel printed in the last run; or if it did not compile, the compiler's whole log.
  const std::string& output() const { return output_; }
  /// The command of the last search. Once its workload or its options are changed, that of the
  /// next.
  std::string tuneCommand() const;

  void setSearch(SearchOptions search);
  void run();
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

 private:
  api::TuneRequest tuneRequest() const;
  void startTuning(const api::TuneRequest& request);
  api::Monitor watchTuning(const std::stop_token& stop, const std::string& node);
  void loadHistory();

  Controller& controller_;
  Jobs& jobs_;
  SearchOptions search_;
  std::string output_;
  std::string lastTuneCommand_;
  /// The tiling's command when that search started.
  std::string tilingAtLastTune_;
  std::optional<Tuning> liveTuning_;
  std::vector<Trial> history_;
};

}  // namespace tilescope
