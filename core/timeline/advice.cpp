#include "timeline/advice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/arithmetic.h"

namespace tilescope::timeline {
namespace {

constexpr double kLeastGainShare = 0.03;
// The vendor's advice for copies.
constexpr int64_t kFastCopyBytes = 16 << 10;
constexpr int64_t kLeastRepeats = 8;

class Adviser {
 public:
  Adviser(const LaunchTotals& launch, const std::vector<Site>& sites, const PipeModel& model,
          double wholeNs)
      : launch_(launch),
        sites_(sites),
        model_(model),
        wholeNs_(wholeNs),
        used_(static_cast<double>(launch.coreBusy.size())),
        working_(launch.duration - launch.fixed) {}

  std::vector<Advice> run() && {
    for (size_t site = 0; site < launch_.sites.size(); ++site) {
      const SiteTotals& totals = launch_.sites[site];
      if (totals.bytes > 0) adviseOnCopies(totals, sites_[site]);
      if (totals.calls > 0 && totals.kind == Call::Kind::Work) adviseOnWork(totals, sites_[site]);
    }
    adviseOnOverlap();
    adviseOnCores();
    return std::move(advice_);
  }

 private:
  /// Nothing gets below the time of HBM, or of a pipe that the advice leaves as it is.
  void add(Advice::Kind kind, double savedNs, double floorNs, int64_t amount,
           const Site& site = {}) {
    const double gain = std::min(savedNs, working_ - floorNs) / wholeNs_;
    if (gain >= kLeastGainShare)
      advice_.push_back({kind, gain, amount, site.call, site.file, site.line});
  }

  double busyBesides(std::optional<Pipe> pipe) const {
    double most = launch_.hbmBusy;
    for (size_t other = 0; other < kPipes; ++other) {
      const double busy = launch_.meanBusy(static_cast<Pipe>(other)) -
                          (other == indexOf(Pipe::Scalar) ? model_.start : 0);
      if (static_cast<Pipe>(other) != pipe) most = std::max(most, busy);
    }
    return most;
  }

  void adviseOnCopies(const SiteTotals& totals, const Site& site) {
    const auto wasted = static_cast<double>(totals.chargedBytes - totals.bytes);
    const double wastedShare = wasted / static_cast<double>(totals.chargedBytes);
    add(Advice::Kind::UnalignedCopies,
        std::max(totals.least / used_, std::min(launch_.hbmBusy, totals.busy / used_)) *
            wastedShare,
        0, std::llround(100 * wasted / static_cast<double>(totals.bytes)), site);
    const double inRows = static_cast<double>(totals.count) * model_.perRow;
    if (totals.count > totals.calls)
      add(Advice::Kind::ShortRows, (inRows - totals.least) / used_, launch_.hbmBusy,
          totals.bytes / totals.count, site);
    // A block's last copy pays its latency however large it is.
    const double spared =
        1 - static_cast<double>(launch_.blocks) / static_cast<double>(totals.calls);
    if (totals.bytes / totals.calls < kFastCopyBytes / 2)
      add(Advice::Kind::SmallCopies,
          (totals.busy - std::max(totals.least, inRows)) / used_ * std::max(spared, 0.0),
          launch_.hbmBusy, totals.bytes / totals.calls, site);
  }

  void adviseOnWork(const SiteTotals& totals, const Site& site) {
    const double floor = busyBesides(totals.pipe);
    if (totals.pipe == Pipe::Scalar)
      add(Advice::Kind::ScalarLoop, totals.busy / used_, floor, totals.count, site);
    if (totals.pipe != Pipe::Vector) return;
    add(Advice::Kind::BankConflicts, totals.conflicts / used_, floor, 0, site);
    if (totals.count / totals.calls < kLeastRepeats && totals.calls >= 4 * launch_.blocks)
      add(Advice::Kind::ShortVectorCalls, (totals.busy - totals.least - totals.conflicts) / used_,
          launch_.hbmBusy, totals.count / totals.calls, site);
  }

  double meanCoreBusy() const {
    return std::reduce(launch_.coreBusy.begin(), launch_.coreBusy.end()) / used_;
  }

  void adviseOnOverlap() {
    const auto stalled = std::ranges::max_element(launch_.sites, {}, &SiteTotals::stalled);
    // Of one tile, nothing can overlap; and many short blocks are advised on as such.
    if (stalled == launch_.sites.end() || stalled->calls < 2 * launch_.blocks) return;
    const double busiest = busyBesides(std::nullopt);
    const double idle =
        meanCoreBusy() - model_.start * static_cast<double>(launch_.blocks) / used_ - busiest;
    // The first tile's way in and the last one's way out never overlap.
    const double tiles = static_cast<double>(stalled->calls) / static_cast<double>(launch_.blocks);
    const double lost = std::min(idle, stalled->stalled / used_) - busiest / tiles;
    if (idle < 0.15 * working_) return;
    add(stalled->pipe == Pipe::Scalar ? Advice::Kind::ScalarWaits : Advice::Kind::NoOverlap, lost,
        busiest, stalled->calls, sites_[stalled - launch_.sites.begin()]);
  }

  void adviseOnCores() {
    const auto cores = static_cast<double>(launch_.cores);
    const double each = meanCoreBusy() - model_.start;
    if (launch_.blocks < launch_.cores) {
      // Each further core must be dispatched too, and a copy's latency does not shrink.
      const double divisible = std::max(0.0, each - model_.missLatency - model_.writeLatency);
      const double best = std::clamp(std::sqrt(divisible * used_ / model_.dispatch), used_, cores);
      add(Advice::Kind::IdleCores,
          divisible * (1 - used_ / best) - (best - used_) * model_.dispatch, launch_.hbmBusy,
          launch_.cores - launch_.blocks);
    }
    const double most = std::ranges::max(launch_.coreBusy) - model_.start;
    const int64_t waves = ceilDiv(launch_.blocks, launch_.cores);
    if (waves <= 2 && each > 0 && most > 1.15 * each)
      add(Advice::Kind::UnevenCores, most - each, launch_.hbmBusy,
          std::llround(100 * (most / each - 1)));
    const double starting = static_cast<double>(waves - 1) * (model_.start + model_.missLatency);
    if (waves > 1)
      add(Advice::Kind::ManyWaves,
          std::max(starting, launch_.dispatching - cores * model_.dispatch), launch_.hbmBusy,
          waves);
  }

  const LaunchTotals& launch_;
  const std::vector<Site>& sites_;
  const PipeModel& model_;
  double wholeNs_;
  /// The cores that have a block, and the time that a better kernel could shorten.
  double used_, working_;
  std::vector<Advice> advice_;
};

}  // namespace

std::vector<Advice> adviseOn(const LaunchTotals& launch, const std::vector<Site>& sites,
                             const PipeModel& model, double wholeNs) {
  if (launch.coreBusy.empty()) return {};
  return Adviser(launch, sites, model, wholeNs).run();
}

}  // namespace tilescope::timeline
