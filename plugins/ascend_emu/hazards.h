#pragma once

#include <array>
#include <map>
#include <vector>

#include "ascend_emu/finding.h"

namespace tilescope::emu {

/// Finds the accesses to UB that nothing orders, though the emulator runs them one after another.
/// Each unit counts its instructions, and knows how far the others have surely come.
class Hazards {
 public:
  using Clock = std::array<int64_t, kUnits>;

  /// Starts an instruction. The accesses that follow are its own.
  void issue(Unit unit, Where where);
  void access(int64_t address, int64_t bytes, bool writes);

  /// What is done once `unit` has finished all that it was given.
  Clock signal(Unit unit) const;
  void await(Unit unit, const Clock& clock);

  void barrier(Unit unit);
  void setFlag(Unit from, Unit to, int id, Where where);
  void waitFlag(Unit from, Unit to, int id, Where where);
  /// At the kernel's end.
  void checkFlagsCleared() const;

 private:
  struct Access {
    int64_t tick = 0;
    Where where{};
  };
  /// The accesses to 32 bytes of UB.
  struct History {
    Unit writer = kScalar;
    Access write;
    std::array<Access, kUnits> reads;
  };

  void checkAfter(Unit other, const Access& earlier, bool writes, bool wrote) const;

  Unit unit_ = kScalar;
  Where where_{};
  Clock ticks_{};
  std::array<Clock, kUnits> known_{};
  std::vector<History> blocks_;
  std::map<std::tuple<Unit, Unit, int>, std::pair<Clock, Where>> flags_;
};

}  // namespace tilescope::emu
