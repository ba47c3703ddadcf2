#include "gui/state/job_slot.h"

namespace tilescope {

JobSlot::JobSlot() { pool_.setMaxThreadCount(1); }

JobSlot::~JobSlot() { finish(); }

void JobSlot::finish() {
  isBusy_ = false;
  stop_.request_stop();
  pool_.waitForDone();
}

void JobSlot::start(std::function<Finish(const std::stop_token&)> job) {
  std::exchange(stop_, {}).request_stop();
  setBusy(true);
  pool_.start([this, job = std::move(job), stop = stop_.get_token()] {
    if (stop.stop_requested()) return;
    const auto deliver = [this, deliverResult = job(stop), stop] {
      if (stop.stop_requested()) return;
      // Cleared quietly first, since finishing may start this slot again.
      isBusy_ = false;
      deliverResult();
      emit busyChanged();
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
  });
}

void JobSlot::cancel() {
  stop_.request_stop();
  setBusy(false);
}

void JobSlot::setBusy(bool isBusy) {
  if (std::exchange(isBusy_, isBusy) != isBusy) emit busyChanged();
}

}  // namespace tilescope
