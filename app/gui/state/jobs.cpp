#include "gui/state/jobs.h"

#include <algorithm>

namespace tilescope {

Jobs::Jobs(api::Services& services) : services_(services) {
  for (const JobSlot& slot : slots_)
    connect(&slot, &JobSlot::busyChanged, this, &Jobs::busyChanged);
}

void Jobs::post(const std::stop_token& stop, std::function<void()> act) {
  const auto actUnlessStopped = [stop, act = std::move(act)] {
    if (!stop.stop_requested()) act();
  };
  QMetaObject::invokeMethod(this, actUnlessStopped, Qt::QueuedConnection);
}

bool Jobs::isBusy() const { return std::ranges::any_of(slots_, &JobSlot::isBusy); }

void Jobs::cancelAllBut(std::initializer_list<Job> spared) {
  for (size_t index = 0; index < slots_.size(); ++index) {
    if (std::ranges::count(spared, static_cast<Job>(index)) == 0) slots_[index].cancel();
  }
}

void Jobs::finishAll() {
  for (JobSlot& slot : slots_) slot.finish();
}

}  // namespace tilescope
