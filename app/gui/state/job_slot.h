#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <stop_token>

namespace tilescope {

/// Runs one kind of work off the GUI thread. Starting anew stops the last job and drops its result.
class JobSlot final : public QObject {
  Q_OBJECT

 public:
  /// What a job hands back, to be run on the GUI thread.
  using Finish = std::function<void()>;

  JobSlot();
  ~JobSlot() override;

  void start(std::function<Finish(const std::stop_token&)> job);
  void cancel();
  /// Cancels, and waits until the job has ended.
  void finish();
  bool isBusy() const { return isBusy_; }

 signals:
  void busyChanged();

 private:
  void setBusy(bool isBusy);

  std::stop_source stop_;
  bool isBusy_ = false;
  QThreadPool pool_;
};

}  // namespace tilescope
