#include "report/run_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "report/estimate_tables.h"
#include "run/sampling.h"

namespace tilescope {

Message rangeText(const Knob& knob) {
  if (!knob.choices.empty()) return Message::verbatim(join(knob.choices, ", "));
  if (knob.max == INT64_MAX) return {"{} or more", knob.min};
  if (knob.step == 1) return {"{} to {}", knob.min, knob.max};
  return {"{} to {}, by {}", knob.min, knob.max, knob.step};
}

std::vector<Message> planRemarks(const Plan& plan, const Plan* usual) {
  std::vector<Message> warnings;
  std::vector<Message> notes;
  for (const Message& warning : plan.warnings) {
    if (usual != nullptr &&
        std::ranges::count(usual->warnings, warning.text(), &Message::text) > 0) {
      notes.emplace_back("Note: {}.", warning);
    } else {
      warnings.emplace_back("Warning: {}.", warning);
    }
  }
  std::ranges::move(notes, std::back_inserter(warnings));
  return warnings;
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

Table fieldTable(const Plan& plan, const Plan& pinned) {
  Table table = fieldTable(plan);
  table.columns.insert(table.columns.begin() + 2, {"Pinned", true});
  for (Table::Row& row : table.rows) {
    const auto field = std::ranges::find(pinned.fields, row.cells.front(), &PlanField::name);
    row.cells.insert(row.cells.begin() + 2,
                     field != pinned.fields.end() ? std::to_string(field->value) : "");
  }
  return table;
}

Table symbolicPlanTable(const FreeTiling& tiling) {
  Table table{{{"Field"}, {"Computed"}, {"Rule"}, {"How"}}};
  for (const SymbolicPlan::Size& size : tiling.symbolic.sizes) {
    table.rows.push_back(
        {{size.name, size.bytes.text(), std::string(nameOf(size.origin)), size.reason.text()}});
  }
  table.rows.push_back(
      {{"ub_bytes", tiling.symbolic.ubBytes.text(), std::string(nameOf(Origin::Tilescope)),
        Message("buffers * (input + output) + scratch").text()}});
  return table;
}

std::vector<Message> limitsText(const FreeTiling& tiling) {
  const int64_t ubBytes = tiling.soc.usableUbBytes();
  if (const auto fixed = tiling.symbolic.ubBytes.constant()) {
    return {*fixed <= ubBytes
                ? Message("The tile fits in the {} B of UB under every binding", ubBytes)
                : Message("The tile fits under no binding; lower tile_rank")};
  }
  if (std::ranges::all_of(tiling.limits, [](const auto& limit) { return limit.largest == 0; })) {
    return {"The tile fits under no binding; lower tile_rank"};
  }
  std::vector<Message> lines;
  for (const FreeTiling::Limit& limit : tiling.limits) {
    const std::string binding = join(limit.symbols, " = ") + " = " + std::to_string(limit.largest);
    lines.push_back(
        tiling.limits.size() > 1 && limit.symbols.size() == 1
            ? Message("The whole tile fits in the {} B of UB up to {}, with the others at 1",
                      ubBytes, binding)
            : Message("The whole tile fits in the {} B of UB up to {}", ubBytes, binding));
  }
  return lines;
}

Table bufferTable(const Plan& plan) {
  Table table{{{"Buffer"}, {"In"}, {"Bytes", true}, {"Copies", true}}};
  for (const CoreBuffer& buffer : plan.buffers) {
    table.rows.push_back({{buffer.name, nameOf(buffer.memory).text(), std::to_string(buffer.bytes),
                           std::to_string(buffer.copies)}});
  }
  return table;
}

Table trialTable(const std::vector<Trial>& trials) {
  Table table{{{"Workload"},
               {"Verdict"},
               Table::Column::ofTimes("Median us", "Median"),
               Table::Column::ofTimes("Middle half", "Middle half"),
               {"Samples", true},
               {"Run on"},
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
          std::to_string(samples.size()), deviceText(trial), trial.soc, trial.config.text(),
          trial.time}});
  }
  if (std::ranges::none_of(trials,
                           [](const Trial& trial) { return trial.outcome.estimate.has_value(); }))
    return table;
  table.columns.insert(table.columns.begin() + 4,
                       Table::Column::ofTimes("Estimated us", "Estimated"));
  for (size_t i = 0; i < trials.size(); ++i) {
    const auto& estimate = trials[i].outcome.estimate;
    table.rows[i].cells.insert(table.rows[i].cells.begin() + 4,
                               estimate ? estimateCell(*estimate) : "");
  }
  return table;
}

Table bestTrialTable(std::vector<Trial> trials) {
  constexpr int64_t kMostOfADevice = 5;
  const auto placeOf = [](const Trial& trial) { return trial.soc + deviceText(trial); };
  std::erase_if(trials, [](const Trial& trial) { return trial.outcome.verdict != Verdict::Ok; });
  std::ranges::stable_sort(trials, {}, [&](const Trial& trial) {
    const Outcome& outcome = trial.outcome;
    return std::pair(placeOf(trial), outcome.medianUs().value_or(
                                         outcome.estimate ? outcome.estimate->microseconds : 0));
  });
  std::set<std::string> seen;
  std::erase_if(trials, [&](const Trial& trial) {
    return !seen.insert(placeOf(trial) + trial.config.text()).second;
  });
  std::map<std::string, int64_t> counts;
  std::erase_if(trials,
                [&](const Trial& trial) { return ++counts[placeOf(trial)] > kMostOfADevice; });
  Table table{{{"Time", true}, {"Run on"}, {"Planned for"}, {"Knobs"}}};
  for (const Trial& trial : trials) {
    Config differing = trial.config;
    std::erase_if(differing.values, [&](const auto& knob) {
      return trials.size() > 1 && std::ranges::all_of(trials, [&](const Trial& other) {
               return other.config.values.contains(knob.first) &&
                      other.config.values.at(knob.first) == knob.second;
             });
    });
    const Outcome& outcome = trial.outcome;
    const Message time =
        outcome.medianUs() ? Message("{}, measured", durationText(*outcome.medianUs()))
        : outcome.estimate
            ? Message("{} ±{}%, estimated", durationText(outcome.estimate->microseconds),
                      std::llround(100 * outcome.estimate->medianError))
            : Message("not timed");
    table.rows.push_back({{time.text(), deviceText(trial), trial.soc, differing.text()}});
  }
  return table;
}

Table countTable(const Trial& trial) {
  Table table{{{"Counted"}, {"All cores", true}, {"Busiest core", true}}};
  if (trial.outcome.counts.empty()) return table;
  const std::vector<std::pair<Message, int64_t CoreCounts::*>> figures = {
      {"copies in", &CoreCounts::copiesIn},
      {"bytes in", &CoreCounts::bytesIn},
      {"copies out", &CoreCounts::copiesOut},
      {"bytes out", &CoreCounts::bytesOut},
      {"vector calls", &CoreCounts::vectorCalls},
      {"vector elements", &CoreCounts::vectorElements},
      {"scalar accesses", &CoreCounts::scalarAccesses}};
  for (const auto& [name, figure] : figures) {
    int64_t total = 0;
    int64_t most = 0;
    for (const CoreCounts& core : trial.outcome.counts) {
      total += core.*figure;
      most = std::max(most, core.*figure);
    }
    table.rows.push_back({{name.text(), std::to_string(total), std::to_string(most)}});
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

Table socTable(const std::vector<Soc>& socs) {
  Table table{{{"SoC"}, {"Family"}, {"Cores", true}, {"UB bytes", true}}};
  for (const Soc& soc : socs)
    table.rows.push_back(
        {{soc.name, soc.family, std::to_string(soc.cores), std::to_string(soc.ubBytes)}});
  return table;
}

Table deviceTable(const std::vector<DeviceStatus>& devices) {
  Table table{{{"Device"}, {"Model, or why it is not available"}}};
  for (const DeviceStatus& device : devices) {
    table.rows.push_back(
        {{device.name, device.problem.empty() ? device.provenance.model : device.problem}});
  }
  return table;
}

}  // namespace tilescope
