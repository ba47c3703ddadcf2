#include "report/run_tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "run/sampling.h"

namespace tilescope {

Message rangeText(const Knob& knob) {
  if (!knob.choices.empty()) return Message::verbatim(join(knob.choices, ", "));
  if (knob.max == INT64_MAX) return {"{} or more", knob.min};
  if (knob.step == 1) return {"{} to {}", knob.min, knob.max};
  return {"{} to {}, by {}", knob.min, knob.max, knob.step};
}

Table knobTable(const std::vector<Knob>& knobs, const Config& config) {
  Table table{{{"Knob"}, {"Value"}, {"Default"}, {"Range"}, {"Meaning"}}};
  for (const Knob& knob : knobs) {
    table.rows.push_back({{knob.name, config.choice(knob.name),
                           Message("{} ({}'s)", knob.initial, nameOf(knob.origin)).text(),
                           rangeText(knob).text(), knob.help.text()}});
  }
  return table;
}

Table fieldTable(const Plan& plan) {
  Table table{{{"Field"}, {"Computed", true}, {"Rule"}, {"How"}}};
  for (const PlanField& field : plan.fields) {
    table.rows.push_back({{field.name, std::to_string(field.value),
                           std::string(nameOf(field.origin)), field.reason.text()}});
  }
  return table;
}

Table bufferTable(const Plan& plan) {
  Table table{{{"UB buffer"}, {"Bytes", true}, {"Copies", true}}};
  for (const UbBuffer& buffer : plan.buffers) {
    table.rows.push_back(
        {{buffer.name, std::to_string(buffer.bytes), std::to_string(buffer.copies)}});
  }
  return table;
}

Table trialTable(const std::vector<Trial>& trials) {
  Table table{{{"Workload"},
               {"Verdict"},
               {"Median us", true},
               {"Middle half", true},
               {"Samples", true},
               {"Measured on"},
               {"Planned for"},
               {"Config"},
               {"Time, UTC"}}};
  for (const Trial& trial : trials) {
    const Outcome& outcome = trial.outcome;
    const auto& samples = outcome.samplesUs;
    const bool isTimed = !samples.empty();
    table.rows.push_back(
        {{trial.workload.text(),
          std::string(nameOf(outcome.verdict)) +
              (outcome.detail.empty() ? "" : ": " + outcome.detail),
          isTimed ? fmt::format("{:.2f}", quantile(samples, 0.5)) : "",
          isTimed ? fmt::format("{:.2f}-{:.2f}", quantile(samples, 0.25), quantile(samples, 0.75))
                  : "",
          std::to_string(samples.size()),
          Message(trial.coldCache ? "{}, cold cache" : "{}, warm cache", trial.device).text(),
          trial.soc, trial.config.text(), trial.time}});
  }
  return table;
}

Table provenanceTable(const std::vector<Trial>& trials) {
  Table table{{{"Device"}, {"Model"}, {"Driver"}, {"Toolchain"}, {"Kernel"}, {"Tilescope"}}};
  for (const Trial& trial : trials) {
    const Provenance& from = trial.outcome.provenance;
    std::vector<std::string> cells = {trial.device,
                                      from.model,
                                      from.driver,
                                      from.toolchain,
                                      trial.workload.op + " " + from.kernelHash.substr(0, 8),
                                      from.version};
    if (std::ranges::count(table.rows, cells, &Table::Row::cells) == 0)
      table.rows.push_back({std::move(cells)});
  }
  return table;
}

}  // namespace tilescope
