#pragma once

#include "api/time.h"
#include "gui/state/controller.h"

namespace tilescope {

/// Runs of the whole model, on the chosen device, and their history.
class TimingController final : public QObject {
  Q_OBJECT

 public:
  TimingController(Controller& controller, Jobs& jobs);

  bool canTime() const;
  /// The latest stored runs, the oldest first.
  const std::vector<ModelRun>& history() const { return history_; }

  /// Times the open model, beside the folder that `fix` wrote if one is given.
  void time(const std::filesystem::path& other = {});
  /// Times one cut of a sweep beside the present one.
  void timeCut(const OptionSettings& options);

 signals:
  void historyChanged();
  void started();

 private:
  api::TimeRequest request() const;
  void start(const api::TimeRequest& request);
  void loadHistory();

  Controller& controller_;
  Jobs& jobs_;
  std::vector<ModelRun> history_;
};

}  // namespace tilescope
