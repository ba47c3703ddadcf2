#include "worker/execution.h"

#include <algorithm>
#include <cmath>
#include <list>

#include "worker/loaded_launch.h"

namespace tilescope {
namespace {

class Execution {
 public:
  Execution(const RunRequest& request, Operands& operands, Device& device)
      : request_(request),
        operands_(operands),
        device_(device),
        outcomes_(request.candidates.size()) {}

  std::vector<Outcome> run() && {
    for (size_t i = 0; i < outcomes_.size() && !device_.isSpent(); ++i) {
      if (const Status admitted = admit(i); !admitted) reject(outcomes_[i], admitted.error());
    }
    if (device_.info().measures_time != 0) sample();
    // A race, or state left by an earlier launch, shows only now.
    forEachEntrant([&](Entrant& entrant) { return runAndCheck(entrant); });
    return std::move(outcomes_);
  }

 private:
  struct Entrant {
    const Candidate& candidate;
    LoadedLaunch launch;
    Outcome& outcome;
  };

  static void reject(Outcome& outcome, const Error& error) {
    std::string log = std::move(outcome.log);
    outcome = outcomeOf(error);
    outcome.log = std::move(log);
  }

  Status admit(size_t index) {
    const Candidate& candidate = request_.candidates[index];
    LoadedLaunch::Code code{request_.architecture};
    if (request_.kernel) code.source = &request_.kernel->sources.at(device_.info().language);
    LoadedLaunch launch =
        TS_TRY(LoadedLaunch::load(candidate.launch, code, operands_.memory(), device_));
    Entrant entrant{candidate, std::move(launch), outcomes_[index]};
    entrant.outcome.log = entrant.launch.log();
    TS_TRY(operands_.poisonOutputs());
    TS_TRY(runAndCheck(entrant));
    entrant.outcome.verdict = Verdict::Ok;
    for (const TsCoreCounts& core : device_.coreCounts()) {
      entrant.outcome.counts.push_back({core.copies_in, core.bytes_in, core.copies_out,
                                        core.bytes_out, core.vector_calls, core.vector_elements,
                                        core.scalar_accesses});
    }
    entrants_.push_back(std::move(entrant));
    return {};
  }

  Status runAndCheck(const Entrant& entrant) {
    TS_TRY(entrant.launch.run());
    const bool isOurs = !entrant.candidate.launch.programs.empty();
    return operands_.checkOutputs(entrant.candidate.config,
                                  isOurs && device_.info().keeps_order != 0);
  }

  /// One that fails takes no further part.
  template <typename Act>
  void forEachEntrant(const Act& act) {
    entrants_.remove_if([&](Entrant& entrant) {
      const Status status =
          device_.isSpent() ? fail("device_fault", "the device failed") : act(entrant);
      if (!status) reject(entrant.outcome, status.error());
      return !status;
    });
  }

  void sample() {
    constexpr int kWarmUps = 3;
    const SamplingRule& rule = request_.sampling;
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&, count = std::max<int64_t>(1, std::ssize(entrants_))] {
      return (std::chrono::steady_clock::now() - start) / count;
    };
    for (int i = 0; i < kWarmUps && elapsed() < rule.timeCap / 10; ++i) {
      forEachEntrant([](Entrant& entrant) { return entrant.launch.run(); });
    }
    const auto isDone = [](const Entrant& entrant) { return !entrant.outcome.stopReason.empty(); };
    while (!std::ranges::all_of(entrants_, isDone)) {
      forEachEntrant([&](Entrant& entrant) -> Status {
        const double microseconds = TS_TRY(entrant.launch.time(rule.coldCache));
        entrant.outcome.samplesUs.push_back(std::round(microseconds * 1000) / 1000);
        return {};
      });
      const auto now = elapsed();
      for (Entrant& entrant : entrants_) {
        entrant.outcome.stopReason = rule.stopReason(entrant.outcome.samplesUs, now).value_or("");
      }
    }
  }

  const RunRequest& request_;
  Operands& operands_;
  Device& device_;
  std::vector<Outcome> outcomes_;
  std::list<Entrant> entrants_;
};

}  // namespace

Outcome outcomeOf(const Error& error) {
  return {.verdict = error.code == "device_fault"
                         ? Verdict::Crashed
                         : parseVerdict(error.code).value_or(Verdict::Failed),
          .detail = error.message.text()};
}

std::vector<Outcome> execute(const RunRequest& request, Operands& operands, Device& device) {
  return Execution(request, operands, device).run();
}

}  // namespace tilescope
