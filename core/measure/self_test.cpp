#include "measure/self_test.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tilescope {
namespace {

SelfTest::Step stepOf(const Trial& trial, bool mayBeUnsupported) {
  const Outcome& outcome = trial.outcome;
  Message detail("{}: {}", nameOf(outcome.verdict), outcome.detail);
  if (const auto median = outcome.medianUs()) {
    detail = {"right; {} µs, measured on {}", fmt::format("{:.2f}", *median), deviceText(trial)};
  } else if (outcome.verdict == Verdict::Ok) {
    detail = outcome.estimate ? Message("right; estimated at {} µs",
                                        fmt::format("{:.2f}", outcome.estimate->microseconds))
                              : Message("right; this device gives no times");
  }
  const std::string vendor = trial.vendorKernel();
  return {trial.workload.text() + (vendor.empty() ? "" : " (" + vendor + ")"),
          outcome.verdict == Verdict::Ok ||
              (mayBeUnsupported && outcome.verdict == Verdict::Unsupported),
          detail.text()};
}

/// The model's error on a real NPU, for the kernel that has just been measured there.
Message compareWithModel(TrialRunner& runner, const SessionRun& run, const std::stop_token& stop) {
  const RunSpec& spec = run.spec;
  const auto emulated = runner.devices()
                            .resolveSoc(spec.device, spec.soc)
                            .and_then([&](const Soc& soc) {
                              return runner.operators().tile(spec.workload, soc, spec.config);
                            })
                            .and_then([&](const Tiling& tiling) {
                              return runner.estimate(spec.device, tiling, spec.coldCache, stop);
                            });
  if (!emulated || !emulated->outcome.estimate) return "the emulator gives no estimate";
  const double estimate = emulated->outcome.estimate->microseconds;
  const auto median = run.trial->outcome.medianUs();
  if (!median)
    return {"estimated at {} µs; this device gives no times", fmt::format("{:.2f}", estimate)};
  return {"estimated at {} µs, and measured at {} µs: the error is {}",
          fmt::format("{:.2f}", estimate), fmt::format("{:.2f}", *median),
          fmt::format("{:+.0f}%", 100 * (estimate / *median - 1))};
}

}  // namespace

bool SelfTest::passed() const { return std::ranges::all_of(steps, &Step::passed); }

Result<SelfTest> testDevice(TrialRunner& runner, const DeviceAddress& device,
                            const std::stop_token& stop) {
  SelfTest test{device.text()};
  const auto add = [&](const Message& name, bool passed, std::string detail) {
    test.steps.push_back({name.text(), passed, std::move(detail)});
  };
  const auto status = runner.devices().describe(device, stop);
  if (!status) {
    if (status.error().code == Errc::Cancelled) return Failure(status.error());
    add("open the device", false, status.error().message.text());
    return test;
  }
  test.isAvailable = true;
  add("open the device", true, status->provenance.model);
  add("driver", true, status->provenance.driver);
  add("toolchain", true, status->provenance.toolchain);
  const std::string soc = TS_TRY(runner.devices().socNameFor(device, "host", stop));
  for (const Operator& op : runner.operators().all()) {
    const Workload work = op.tiler->example();
    const auto run = runner.run({.workload = work, .soc = soc, .device = device}, stop);
    if (!run) {
      if (run.error().code == Errc::Cancelled) return Failure(run.error());
      // An operator may lack this kind of chip.
      add(Message::verbatim(work.text()), run.error().code == Errc::Unsupported,
          run.error().message.text());
      continue;
    }
    for (const Trial& trial : run->trials()) {
      // Of a chip that compiles nothing, only the vendor's kernels are expected.
      test.steps.push_back(stepOf(trial, status->language.empty() && trial.vendorKernel().empty()));
      if (!trim(trial.outcome.log).empty()) add("compile log", true, trial.outcome.log);
    }
    if (device.kind() == "ascend" && run->trial->outcome.verdict == Verdict::Ok)
      add({"the model of {}", op.name}, true, compareWithModel(runner, *run, stop).text());
  }
  return test;
}

void to_json(Json& json, const SelfTest& test) {
  json = {{"device", test.device},
          {"available", test.isAvailable},
          {"ok", test.passed()},
          {"steps", Json::array()}};
  for (const SelfTest::Step& step : test.steps) {
    json["steps"].push_back({{"name", step.name}, {"ok", step.passed}, {"detail", step.detail}});
  }
}

}  // namespace tilescope
