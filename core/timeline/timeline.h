#pragma once

// When each call of a kernel would run. It is always an estimate.

#include <optional>
#include <vector>

#include "base/json.h"
#include "timeline/pipes.h"

namespace tilescope::timeline {

/// Times are nanoseconds from the start of the first launch.
struct Timeline {
  /// Later calls are left out.
  static constexpr int64_t kMostSpans = 1'000'000;

  struct Span {
    double start, end;
    int32_t site, block;
    /// A copy's rows and their length; or other work's repeats, and 0.
    int64_t count, rowBytes;
    /// The call on another pipe that held it up, if one did: its number in that pipe's lane.
    int32_t awaited = -1;
    Pipe awaitedPipe = Pipe::Scalar;
  };
  /// In order. A copy may start before the one ahead of it ends.
  using Lane = std::vector<Span>;
  using Core = std::array<Lane, kPipes>;

  struct Mark {
    int64_t core;
    Pipe pipe;
    double time;
    int32_t site;
  };

  std::vector<Site> sites;
  std::vector<Core> cores;
  bool isOnCubeCores = false;
  double end = 0;
  bool isCutShort = false;
  /// Where the emulator stopped the kernel.
  std::optional<Mark> finding;

  /// Those that any core uses.
  std::vector<Pipe> pipesInUse() const;
  /// "2 × 4096 B", or "64 repeats".
  static Message detailOf(const Span& span, Pipe pipe);
};

void to_json(Json& json, const Timeline& timeline);
/// May throw Json::exception.
void from_json(const Json& json, Timeline& timeline);

}  // namespace tilescope::timeline
