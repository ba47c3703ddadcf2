#include "timeline/pipe_model.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/text.h"

namespace tilescope::timeline {
namespace {

constexpr std::string_view kModelText =
#include "pipe_model.json.inc"
    ;

const Json& constants() {
  static const Json kConstants = Json::parse(kModelText);
  return kConstants;
}

/// The first row whose conditions hold. The last has none.
const Json& rowFor(const Chip& chip) {
  return *std::ranges::find_if(constants()["chips"], [&](const Json& row) {
    return chip.name.find(row.value("name_has", "")) != std::string::npos &&
           chip.vectorCores >= row.value("least_cores", 0) &&
           chip.l2Bytes >> 20 <= row.value("most_l2_mib", INT32_MAX);
  });
}

/// A key of the table lists several names. Null if none has this one.
const Json* entryFor(const char* table, std::string_view name) {
  for (auto entry = constants()[table].begin(); entry != constants()[table].end(); ++entry) {
    if (std::ranges::count(splitAt(entry.key(), " "), name) > 0) return &*entry;
  }
  return nullptr;
}

}  // namespace

PipeModel::PipeModel(const Chip& chip, bool isCubeCore)
    : cores(std::max<int64_t>(1, isCubeCore ? chip.cubeCores : chip.vectorCores)),
      l2Bytes(chip.l2Bytes),
      lineBytes(rowFor(chip).value("line_bytes", 512)),
      isFitted(rowFor(chip).value("fitted", true)),
      cycle(1000 / static_cast<double>(chip.mhz)),
      hbmRate(rowFor(chip)["hbm_gb_per_s"]) {
  const auto number = [](const char* name) { return constants()[name].get<double>(); };
  launch = number("launch_ns");
  start = number("start_ns");
  dispatch = number("dispatch_ns");
  perCall = number("cycles_per_call") * cycle;
  perCopy = number("cycles_per_copy") * cycle;
  perRow = number("cycles_per_row") * cycle;
  hitLatency = number("hit_latency_ns");
  missLatency = number("miss_latency_ns");
  writeLatency = number("write_latency_ns");
  writeWeight = number("write_weight");
  keep = number("keep");
  const Json& core = constants()[isCubeCore ? "cube_core" : "vector_core"];
  hitRate = core.value("hit_bytes_per_cycle", 0.0) / cycle;
  missRate = core.value("miss_gb_per_s", core.value("miss_bytes_per_cycle", 0.0) / cycle);
  writeRate = core.value("out_bytes_per_cycle", 0.0) / cycle;
  portRate = core.value("port_bytes_per_cycle", double{INFINITY}) / cycle;
}

PipeModel::Cost PipeModel::costOf(const Site& site) const {
  const std::string& name = site.costName.empty() ? site.call : site.costName;
  const auto published = [&](const Json& entry) {
    const double cycles = entry["cycles"];
    return Cost{entry["latency"].get<double>() * cycle,
                (site.elementBytes < 4 ? entry.value("half_cycles", cycles) : cycles) * cycle};
  };
  if (const Json* entry = entryFor("published", name)) return published(*entry);
  const Json* listed = entryFor("borrowed", name);
  const Json& recipe = listed != nullptr ? *listed : constants()["otherwise"];
  Cost total{.isBorrowed = true};
  for (const std::string_view key : {"each", "once"}) {
    const std::string steps = recipe.value(std::string(key), "");
    for (const std::string_view step : splitAt(steps, " ")) {
      if (step.empty()) continue;
      const Cost cost = published(*entryFor("published", step));
      total.latency += cost.latency;
      (key == "each" ? total.perRepeat : total.latency) += cost.perRepeat;
    }
  }
  return total;
}

std::string PipeModel::version() { return hashOf(kModelText).substr(0, 8); }

void to_json(Json& json, const Conditions& conditions) {
  const Chip& chip = conditions.chip;
  json = {{"soc", chip.name},
          {"vector_cores", chip.vectorCores},
          {"cube_cores", chip.cubeCores},
          {"mhz", chip.mhz},
          {"l2_bytes", chip.l2Bytes},
          {"cold", conditions.isCold},
          {"timeline", conditions.wantsTimeline}};
}

void from_json(const Json& json, Conditions& conditions) {
  conditions = {{json.at("soc"), json.at("vector_cores"), json.at("cube_cores"), json.at("mhz"),
                 json.at("l2_bytes")},
                json.at("cold"),
                json.at("timeline")};
}

}  // namespace tilescope::timeline
