#pragma once

#include <functional>
#include <string_view>

#include "run/protocol.h"

namespace tilescope {

/// Sends one line to Tilescope, ahead of the reply.
using SendLine = std::function<void(std::string_view line)>;

/// While this lives, the time does not count against a trial's limit.
class ClockPause {
 public:
  explicit ClockPause(const SendLine& send) : send_(send) {
    if (send_) send_(kPauseLine);
  }
  ~ClockPause() {
    if (send_) send_(kResumeLine);
  }
  ClockPause(const ClockPause&) = delete;
  ClockPause& operator=(const ClockPause&) = delete;

 private:
  const SendLine& send_;
};

}  // namespace tilescope
