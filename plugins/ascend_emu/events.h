#pragma once

#include <map>
#include <optional>

#include "ascend_emu/hazards.h"

namespace tilescope::emu {

/// One core's flags. A kernel's own and those of its queues draw on the same IDs.
class Events {
 public:
  /// A flag that a queue has set, and will wait for.
  struct Pending {
    Pipe from, to;
    int id;
    Hazards::Clock clock;
  };

  Events(Hazards& hazards, Warnings& warnings) : hazards_(hazards), warnings_(warnings) {}

  void set(Pipe from, Pipe to, int id, Where where);
  void wait(Pipe from, Pipe to, int id, Where where);
  /// The lowest ID that is not taken.
  int findId(Pipe from, Pipe to, bool takes, Where where);
  void releaseId(Pipe from, Pipe to, int id, Where where);

  Pending setForQueue(Pipe from, Pipe to, Where where);
  void waitForQueue(const Pending& flag) noexcept;

  /// At the kernel's end.
  void checkAllCleared() const;

 private:
  /// A bit for each ID.
  struct Ids {
    uint8_t byKernel = 0, byQueues = 0;
  };

  Hazards& hazards_;
  Warnings& warnings_;
  std::array<std::array<Ids, kPipes>, kPipes> taken_{};
  std::map<std::tuple<Pipe, Pipe, int>, std::pair<Hazards::Clock, Where>> flags_;
};

}  // namespace tilescope::emu
