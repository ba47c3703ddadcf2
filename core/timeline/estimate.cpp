#include "timeline/estimate.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tilescope::timeline {
namespace {

using Kind = Advice::Kind;

constexpr std::array<std::string_view, 11> kAdviceNames = {
    "small_copies",   "short_rows",         "unaligned_copies", "no_overlap",
    "bank_conflicts", "short_vector_calls", "scalar_loop",      "scalar_waits",
    "idle_cores",     "uneven_cores",       "many_waves"};
constexpr std::array<std::string_view, 5> kBlindSpotNames = {"atomics", "simt", "shared_addresses",
                                                             "ragged_rows", "cube"};

/// The parts of a knob's name that show it to bear on the advice, the surest first.
std::vector<std::string_view> knobWordsFor(Kind kind) {
  switch (kind) {
    case Kind::SmallCopies: return {"rows_per_tile", "tile"};
    case Kind::ShortRows: return {"cols_per_tile", "columns"};
    case Kind::NoOverlap: return {"buffer"};
    case Kind::IdleCores:
    case Kind::UnevenCores:
    case Kind::ManyWaves: return {"single_m", "cores", "blocks", "block_dim"};
    default: return {};
  }
}

template <typename Enum>
std::optional<Enum> findNamed(std::span<const std::string_view> names, const Json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin()))
                              : std::nullopt;
}

}  // namespace

Message Advice::text() const {
  switch (kind) {
    case Kind::SmallCopies:
      return {"{} moves only {} B at a time; make the tiles larger, towards 16 KiB", call, amount};
    case Kind::ShortRows:
      return {"{} moves rows of only {} B; make them longer, or join those that lie side by side",
              call, amount};
    case Kind::UnalignedCopies:
      return {
          "{} starts its rows inside 512 B lines, and so pays for {}% more than it moves; align "
          "them",
          call, amount};
    case Kind::NoOverlap:
      return {
          "the pipes take turns, and {} waits longest; use two buffers and several tiles, so that "
          "copies run beside the arithmetic",
          call};
    case Kind::BankConflicts:
      return {
          "the operands of {} fall into the same banks of UB; put two sources 256 B apart modulo "
          "512, and use odd block strides",
          call};
    case Kind::ShortVectorCalls:
      return {
          "{} runs only {} repeats at a time, so its latency counts most; give one call several "
          "rows",
          call, amount};
    case Kind::ScalarLoop:
      return {"the scalar unit reads or writes {} elements one by one; use a vector call", amount};
    case Kind::ScalarWaits:
      return {
          "{} waits for another pipe {} times, and all pipes wait with it; keep the value in a "
          "tensor, or read many at once",
          call, amount};
    case Kind::IdleCores: return {"{} cores are idle; launch more blocks", amount};
    case Kind::UnevenCores:
      return {
          "the cores wait for the busiest, which works {}% longer than their mean; share the work "
          "more evenly",
          amount};
    case Kind::ManyWaves: break;
  }
  return {
      "the blocks run in {} waves, and each must be started; launch one block for each core, and "
      "loop inside it",
      amount};
}

std::string Advice::where() const {
  std::vector<std::string> parts = {Site{call, file, line}.place(), knob};
  std::erase(parts, "");
  return join(parts, ", ");
}

Message describe(BlindSpot spot) {
  switch (spot) {
    case BlindSpot::Atomics: return "atomic writes, which the model takes to be free";
    case BlindSpot::Simt: return "SIMT code, for which the model has no rule";
    case BlindSpot::SharedAddresses:
      return "addresses that all cores read, which can take twice as long as the model says";
    case BlindSpot::RaggedRows:
      return "rows that are no multiple of 32 B, which can take twice as long as the model says";
    case BlindSpot::Cube: break;
  }
  return "the cube unit, whose timeline is only a picture";
}

Pipe Estimate::bound() const {
  return static_cast<Pipe>(std::ranges::max_element(pipeShares) - pipeShares.begin());
}

void Estimate::nameKnobs(const std::vector<std::string>& knobs) {
  for (Advice& each : advice) {
    for (const std::string_view word : knobWordsFor(each.kind)) {
      const auto knob = std::ranges::find_if(
          knobs, [&](const std::string& name) { return name.find(word) != std::string::npos; });
      if (knob != knobs.end() && each.knob.empty()) each.knob = *knob;
    }
  }
}

void to_json(Json& json, const Estimate& estimate) {
  json = {{"label", "estimated"},
          {"estimated_us", estimate.microseconds},
          {"cache", estimate.isCold ? "cold" : "warm"},
          {"model", estimate.model},
          {"error", {{"median", estimate.medianError}, {"p90", estimate.ninetiethError}}},
          {"fitted", estimate.isFitted},
          {"bound", nameOf(estimate.bound())},
          {"pipes", Json::object()},
          {"cores", estimate.coreShares},
          {"hbm", estimate.hbmShare},
          {"advice", Json::array()},
          {"blind_spots", Json::array()},
          {"borrowed", estimate.borrowed}};
  for (size_t pipe = 0; pipe < kPipes; ++pipe) {
    if (estimate.pipeShares[pipe] > 0)
      json["pipes"][std::string(kPipeNames[pipe])] = estimate.pipeShares[pipe];
  }
  for (const Advice& each : estimate.advice) {
    json["advice"].push_back({{"kind", kAdviceNames[static_cast<size_t>(each.kind)]},
                              {"text", each.text().text()},
                              {"gain", each.gainShare},
                              {"amount", each.amount},
                              {"call", each.call},
                              {"file", each.file},
                              {"line", each.line},
                              {"knob", each.knob}});
  }
  for (const BlindSpot spot : estimate.blindSpots)
    json["blind_spots"].push_back(kBlindSpotNames[static_cast<size_t>(spot)]);
}

void from_json(const Json& json, Estimate& estimate) {
  estimate = {.microseconds = json.at("estimated_us"),
              .isCold = json.at("cache") == "cold",
              .model = json.at("model"),
              .medianError = json.at("error").at("median"),
              .ninetiethError = json.at("error").at("p90"),
              .isFitted = json.at("fitted"),
              .coreShares = json.at("cores"),
              .hbmShare = json.at("hbm"),
              .borrowed = json.at("borrowed")};
  for (size_t pipe = 0; pipe < kPipes; ++pipe)
    estimate.pipeShares[pipe] = json.at("pipes").value(std::string(kPipeNames[pipe]), 0.0);
  for (const Json& each : json.at("advice")) {
    if (const auto kind = findNamed<Kind>(kAdviceNames, each.at("kind")))
      estimate.advice.push_back({*kind, each.at("gain"), each.at("amount"), each.at("call"),
                                 each.at("file"), each.at("line"), each.at("knob")});
  }
  for (const Json& name : json.at("blind_spots")) {
    if (const auto spot = findNamed<BlindSpot>(kBlindSpotNames, name))
      estimate.blindSpots.push_back(*spot);
  }
}

}  // namespace tilescope::timeline
