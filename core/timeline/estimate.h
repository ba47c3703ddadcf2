#pragma once

// What the model makes of a kernel. It is never a measurement.

#include <optional>
#include <vector>

#include "base/json.h"
#include "timeline/pipes.h"

namespace tilescope::timeline {

/// Estimates that differ by less than this share are a tie.
inline constexpr double kLeastRankedGap = 0.10;

/// Whether an estimated speed-up is too near 1, on either side, to rank by.
constexpr bool isTie(double speedup) {
  return speedup <= 1 + kLeastRankedGap && 1 / speedup <= 1 + kLeastRankedGap;
}

struct Advice {
  enum class Kind : uint8_t {
    SmallCopies,
    ShortRows,
    UnalignedCopies,
    NoOverlap,
    BankConflicts,
    ShortVectorCalls,
    ScalarLoop,
    ScalarWaits,
    IdleCores,
    UnevenCores,
    ManyWaves
  };

  Kind kind;
  /// The most of the estimate that following it could save.
  double gainShare;
  /// The figure that its words quote.
  int64_t amount = 0;
  /// The call that it is about, with its place, or the knob to turn; or both.
  std::string call, file;
  int64_t line = 0;
  std::string knob;

  Message text() const;
  /// "mean.asc:52, rows_per_tile".
  std::string where() const;
  bool operator==(const Advice&) const = default;
};

/// What the model is known to misjudge.
enum class BlindSpot : uint8_t { Atomics, Simt, SharedAddresses, RaggedRows, Cube };

Message describe(BlindSpot spot);

struct Estimate {
  double microseconds = 0;
  bool isCold = true;
  /// "pipes", or "tiling" for an operator's own model, which only ranks.
  std::string model = "pipes";
  /// On published times, at the median and at the 90th percentile.
  double medianError = 0.13, ninetiethError = 0.38;
  /// Whether the constants were fitted to this kind of chip.
  bool isFitted = true;
  /// The share of the time for which each pipe is busy, on average over the cores that are used.
  std::array<double, kPipes> pipeShares{};
  /// The share for which each core of the chip has a block.
  std::vector<double> coreShares;
  double hbmShare = 0;
  /// The greatest gain first.
  std::vector<Advice> advice;
  /// Those that carry much of the work. An estimate that has any is not ranked.
  std::vector<BlindSpot> blindSpots;
  /// The calls that take the cost of others, since theirs is not published.
  std::vector<std::string> borrowed;

  /// The busiest pipe.
  Pipe bound() const;
  bool isRanked() const { return blindSpots.empty(); }
  /// Gives each piece of advice the knob that bears on it, by the usual names of such knobs.
  void nameKnobs(const std::vector<std::string>& knobs);
  bool operator==(const Estimate&) const = default;
};

void to_json(Json& json, const Estimate& estimate);
/// May throw Json::exception.
void from_json(const Json& json, Estimate& estimate);

}  // namespace tilescope::timeline
