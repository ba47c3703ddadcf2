#pragma once

#include <array>

#include "api/services.h"
#include "gui/state/job_slot.h"

namespace tilescope {

/// The kinds of work that run off the GUI thread. One of each kind runs at a time.
enum class Job : uint8_t {
  Open,
  Hash,
  Partition,
  FindSize,
  Explain,
  Overview,
  Find,
  Autosave,
  Export,
  Draw,
  DrawBefore,
  DrawAfter,
  Choose,
  Plan,
  Measure,
  History,
  ModelHistory,
  Devices,
  Workloads,
  Profile,
  Shapes,
  Sweep,
  OpenOther,
  Compare,
  Stages,
  Gears,
  Estimate,
  PlanFix,
  PreviewFix,
  WriteFix,
  Count
};

/// Calls the API off the GUI thread. Only the classes of this folder can reach it, so no widget can
/// start a job.
class Jobs final : public QObject {
  Q_OBJECT
 public:
  explicit Jobs(api::Services& services);

  api::Services& services() const { return services_; }

  /// Runs `work(services, monitor)`, which must capture by value, and hands whatever it returns to
  /// `show` on the GUI thread. An earlier job of the kind is stopped, and its result dropped.
  template <typename Work, typename Show>
  void startAndDeliver(Job job, const Work& work, const Show& show) {
    slotOf(job).start([=, &services = services_](const std::stop_token& stop) -> JobSlot::Finish {
      const api::Monitor monitor{.stop = stop};
      // Shared, so that a large result is never copied on its way.
      const auto result =
          std::make_shared<decltype(work(services, monitor))>(work(services, monitor));
      return [show, result] { show(std::move(*result)); };
    });
  }

  /// For work that returns a Result. Its value goes to `show`, and its error to `failed`.
  template <typename Work, typename Show>
  void start(Job job, const Work& work, const Show& show) {
    startAndDeliver(job, work, [this, job, show](auto result) {
      if (!result) return emit failed(job, result.error());
      show(std::move(*result));
    });
  }

  /// Has one function of the API answer a request.
  template <typename Request, typename Outcome, typename Show>
  void ask(Job job, Result<Outcome> (*answer)(api::Services&, const Request&, const api::Monitor&),
           const Request& request, const Show& show) {
    const auto work = [answer, request](api::Services& services, const api::Monitor& monitor) {
      return answer(services, request, monitor);
    };
    start(job, work, show);
  }

  /// From a job's thread, runs `act` on the GUI thread, unless the job has been stopped by then.
  void post(const std::stop_token& stop, std::function<void()> act);

  bool isBusy() const;
  bool isBusy(Job job) const { return slots_[static_cast<size_t>(job)].isBusy(); }
  void cancel(Job job) { slotOf(job).cancel(); }
  void cancelAllBut(std::initializer_list<Job> spared);
  /// Cancels the job, and waits until it has ended.
  void finish(Job job) { slotOf(job).finish(); }
  void finishAll();

 signals:
  void busyChanged();
  void failed(tilescope::Job job, const tilescope::Error& error);

 private:
  JobSlot& slotOf(Job job) { return slots_[static_cast<size_t>(job)]; }

  api::Services& services_;
  std::array<JobSlot, static_cast<size_t>(Job::Count)> slots_;
};

}  // namespace tilescope
