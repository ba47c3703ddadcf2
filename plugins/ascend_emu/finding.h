#pragma once

#include <string>
#include <vector>

#include "base/message.h"
#include "ts_emu/machine.h"

namespace tilescope::emu {

using namespace ts_emu;

inline constexpr int64_t kBlockBytes = 32;
/// What no kernel should read: a NaN of any float type, and -1 as an integer.
inline constexpr std::byte kPoison{0xff};

/// What a kernel did that a chip would punish. It is thrown, to unwind the kernel.
struct Finding {
  enum class Kind : uint8_t {
    UbOverflow,
    /// Of a cube core's memory.
    BufferOverflow,
    Misalignment,
    OutOfBounds,
    UnsupportedType,
    BadArgument,
    QueueMisuse,
    MissingFlag,
    UnmatchedFlag,
    CoresOverlap,
    MissedBarrier,
    Trap,
    /// The emulator's own gap, and no fault of the kernel.
    NotEmulated,
  };

  Kind kind;
  Where where;
  Message detail;
};

/// A call in the kernel's source.
struct Site {
  const char* call = "";
  Where where = Where();
};

/// "kernel.asc:12".
Message placeText(Where where);
/// "kernel.asc:12: missing flag: …".
Message describe(const Finding& finding);

/// What is legal on a chip, and may still be a mistake. A line is named once.
class Warnings {
 public:
  bool has(Where where) const;
  void add(Where where, const Message& text);
  std::string text() const;

 private:
  std::vector<std::pair<Where, Message>> warnings_;
};

}  // namespace tilescope::emu
