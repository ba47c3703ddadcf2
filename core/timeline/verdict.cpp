#include "timeline/verdict.h"

#include <algorithm>
#include <cmath>

#include "base/sorted.h"
#include "timeline/advice.h"

namespace tilescope::timeline {
namespace {

constexpr size_t kMostAdvice = 6;
/// A blind spot carries the work if it has this share of the bytes that are copied.
constexpr double kCarryingShare = 0.25;

/// Four digits are more than the model knows, and keep a stored estimate short.
double rounded(double share) { return std::round(share * 10'000) / 10'000; }

void findBlindSpots(const std::vector<LaunchTotals>& launches, Estimate& estimate) {
  double bytes = 0;
  for (const LaunchTotals& launch : launches) {
    for (const SiteTotals& site : launch.sites) {
      bytes += static_cast<double>(site.bytes);
      if (site.kind == Call::Kind::Threads) estimate.blindSpots.push_back(BlindSpot::Simt);
      if (site.pipe == Pipe::Cube) estimate.blindSpots.push_back(BlindSpot::Cube);
    }
  }
  // The cube's own blind spot covers its copies.
  if (std::ranges::count(estimate.blindSpots, BlindSpot::Cube) > 0) bytes = INFINITY;
  for (const auto& [spot, member] : {std::pair(BlindSpot::Atomics, &LaunchTotals::atomicBytes),
                                     {BlindSpot::SharedAddresses, &LaunchTotals::sharedBytes},
                                     {BlindSpot::RaggedRows, &LaunchTotals::raggedBytes}}) {
    double blind = 0;
    for (const LaunchTotals& launch : launches) blind += static_cast<double>(launch.*member);
    if (blind > kCarryingShare * bytes) estimate.blindSpots.push_back(spot);
  }
  sortUnique(estimate.blindSpots);
}

void addShares(const LaunchTotals& launch, double wholeNs, Estimate& estimate) {
  for (size_t pipe = 0; pipe < kPipes; ++pipe)
    estimate.pipeShares[pipe] = std::min(
        1.0, estimate.pipeShares[pipe] + launch.meanBusy(static_cast<Pipe>(pipe)) / wholeNs);
  estimate.coreShares.resize(std::max(std::ssize(estimate.coreShares), launch.cores));
  for (size_t core = 0; core < launch.coreBusy.size(); ++core)
    estimate.coreShares[core] =
        rounded(estimate.coreShares[core] + launch.coreBusy[core] / wholeNs);
  estimate.hbmShare = rounded(estimate.hbmShare + launch.hbmBusy / wholeNs);
}

}  // namespace

Replayed estimateFrom(const Record& record, const Conditions& conditions) {
  Replayed result{{.isCold = conditions.isCold}};
  Estimate& estimate = result.estimate;
  if (conditions.wantsTimeline) {
    result.timeline = Timeline{record.sites};
    // The replay gives the start of each block this site.
    result.timeline->sites.push_back({"start"});
  }
  const std::array models = {PipeModel(conditions.chip, false), PipeModel(conditions.chip, true)};
  std::vector<LaunchTotals> launches;
  double wholeNs = 0;
  for (const LaunchRecord& launch : record.launches) {
    if (result.timeline) result.timeline->isOnCubeCores = launch.isOnCubeCores();
    launches.push_back(replay(record, launch, models[launch.isOnCubeCores() ? 1 : 0],
                              conditions.isCold, result.timeline ? &*result.timeline : nullptr));
    wholeNs += launches.back().duration;
  }
  estimate.microseconds = std::round(wholeNs) / 1000;
  estimate.isFitted = models[0].isFitted;
  findBlindSpots(launches, estimate);
  for (const LaunchTotals& launch : launches) {
    addShares(launch, wholeNs, estimate);
    for (size_t site = 0; site < launch.sites.size(); ++site) {
      if (launch.sites[site].isBorrowed) estimate.borrowed.push_back(record.sites[site].call);
    }
    if (std::ranges::count(estimate.blindSpots, BlindSpot::Cube) == 0)
      std::ranges::move(adviseOn(launch, record.sites, models[0], wholeNs),
                        std::back_inserter(estimate.advice));
  }
  sortUnique(estimate.borrowed);
  std::ranges::stable_sort(estimate.advice, std::greater(), &Advice::gainShare);
  if (estimate.advice.size() > kMostAdvice) estimate.advice.resize(kMostAdvice);
  for (Advice& advice : estimate.advice) advice.gainShare = rounded(advice.gainShare);
  return result;
}

}  // namespace tilescope::timeline
