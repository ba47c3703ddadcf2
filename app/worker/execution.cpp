#include "worker/execution.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <list>

#include "base/text.h"
#include "worker/loaded_launch.h"

namespace tilescope {
namespace {

class Execution {
 public:
  Execution(const WorkerRun& request, Operands& operands, Device& device)
      : request_(request),
        operands_(operands),
        device_(device),
        outcomes_(request.candidates.size()) {}

  WorkerReply run() && {
    for (size_t i = 0; i < outcomes_.size() && !device_.isSpent(); ++i) {
      if (const Status admitted = admit(i); !admitted) reject(outcomes_[i], admitted.error());
    }
    if (device_.info().measures_time != 0) sample();
    // Harm that was done while they took turns is nobody's for sure, so each must run again alone.
    if (!entrants_.empty() && !device_.isSpent()) {
      if (const Status unharmed = operands_.checkUnharmed(); !unharmed) {
        isSpent_ = true;
        forEachEntrant([&](Entrant& /*entrant*/) -> Status { return Failure(unharmed.error()); });
      }
    }
    // A race, or state left by an earlier launch, shows only now.
    forEachEntrant([&](Entrant& entrant) { return runAndCheck(entrant); });
    return {std::move(outcomes_), isSpent_};
  }

 private:
  struct Entrant {
    const Candidate& candidate;
    LoadedLaunch launch;
    Outcome& outcome;
  };

  void reject(Outcome& outcome, const Error& error) {
    // A write may have gone beyond the margins too.
    isSpent_ |= error.code == Errc::Overrun;
    Outcome rejected = outcomeOf(error);
    rejected.log.insert(0, outcome.log);
    rejected.output = std::move(outcome.output);
    // A kernel that fails has no estimate, but its timeline shows how far it came.
    rejected.timeline = std::move(outcome.timeline);
    outcome = std::move(rejected);
  }

  Status admit(size_t index) {
    const Candidate& candidate = request_.candidates[index];
    const LoadedLaunch::Code code =
        request_.kernel ? LoadedLaunch::Code::of(*request_.kernel, request_.architecture, device_)
                        : LoadedLaunch::Code{request_.architecture};
    LoadedLaunch launch =
        TS_TRY(LoadedLaunch::load(candidate.launch, code, operands_.memory(), device_));
    Entrant entrant{candidate, std::move(launch), outcomes_[index]};
    entrant.outcome.log = entrant.launch.log();
    TS_TRY(operands_.reset());
    const Status checked = runAndCheck(entrant);
    entrant.outcome.output = device_.runOutput();
    if (checked || request_.wantsTimeline)
      device_.addEstimate(request_.conditions(), entrant.outcome);
    const std::string warnings = device_.runWarnings();
    // A warning may well be why a result is wrong.
    if (!checked && checked.error().code == Errc::WrongResult && !warnings.empty())
      return fail(Errc::WrongResult, "{}; {}", checked.error().message, warnings);
    TS_TRY(checked);
    std::vector<std::string> remarks = {caveat(), warnings};
    std::erase(remarks, "");
    entrant.outcome.verdict = Verdict::Ok;
    entrant.outcome.detail = join(remarks, "; ");
    for (const TsCoreCounts& core : device_.coreCounts()) {
      entrant.outcome.counts.push_back({core.copies_in, core.bytes_in, core.copies_out,
                                        core.bytes_out, core.vector_calls, core.vector_elements,
                                        core.scalar_accesses});
    }
    entrants_.push_back(std::move(entrant));
    return {};
  }

  /// What an `ok` leaves unsaid, if some output has nothing independent to be compared with.
  std::string caveat() const {
    if (!request_.kernel || request_.kernel->oracle != UserKernel::Oracle::DefaultConfig) return {};
    std::vector<std::string> names;
    for (const HostTensor& tensor : operands_.onHost()) {
      const TensorSpec& spec = tensor.spec();
      if (spec.role == TensorSpec::Role::Output && !request_.workload.inputs.contains(spec.name))
        names.push_back(spec.name);
    }
    if (names.empty()) return {};
    return fmt::format(
        "there is no reference: {} is only compared with the default config's, so a "
        "fault that they share is missed{}",
        join(names, ", "), operands_.describeUnwritten());
  }

  Status runAndCheck(const Entrant& entrant) {
    TS_TRY(operands_.restoreOverwritten());
    TS_TRY(entrant.launch.run());
    if (Status unharmed =
            entrant.launch.checkWorkspaces().and_then([&] { return operands_.checkUnharmed(); });
        !unharmed) {
      TS_TRY(operands_.reset());
      return unharmed;
    }
    const bool isOurs = !entrant.candidate.launch.programs.empty();
    return operands_.checkOutputs(entrant.candidate.config,
                                  isOurs && device_.info().keeps_order != 0);
  }

  /// One that fails takes no further part.
  template <typename Act>
  void forEachEntrant(const Act& act) {
    entrants_.remove_if([&](Entrant& entrant) {
      const Status status =
          device_.isSpent() ? fail(Errc::DeviceFault, "the device failed") : act(entrant);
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

  const WorkerRun& request_;
  Operands& operands_;
  Device& device_;
  std::vector<Outcome> outcomes_;
  std::list<Entrant> entrants_;
  bool isSpent_ = false;
};

Verdict verdictFor(Errc code) {
  switch (code) {
    case Errc::Unsupported: return Verdict::Unsupported;
    case Errc::Timeout: return Verdict::Timeout;
    case Errc::DeviceFault: return Verdict::Crashed;
    case Errc::WrongResult:
    case Errc::Overrun:
    case Errc::ChangedInput: return Verdict::WrongResult;
    default: return Verdict::Failed;
  }
}

}  // namespace

Outcome outcomeOf(const Error& error) {
  const std::string text = error.message.text();
  // A compiler's log follows the line that has its first error.
  const bool hasLog = text.substr(0, text.find('\n')).find("does not compile") != std::string::npos;
  const size_t end = hasLog ? std::min(text.find('\n'), text.size()) : text.size();
  return {.verdict = verdictFor(error.code),
          .detail = text.substr(0, end),
          .log = std::string(trim(std::string_view(text).substr(end)))};
}

WorkerReply execute(const WorkerRun& request, Operands& operands, Device& device) {
  return Execution(request, operands, device).run();
}

}  // namespace tilescope
