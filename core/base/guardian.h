#pragma once

#include <sys/types.h>

#include <memory>
#include <string>

#include "base/result.h"

namespace tilescope {

/// A small process that cleans up if this one dies without doing so, even by SIGKILL. It leads a
/// process group of its own.
class Guardian {
 public:
  /// `script` runs in /bin/sh, with `argument` as $1.
  static Result<std::unique_ptr<Guardian>> start(const std::string& script,
                                                 const std::string& argument = {});

  Guardian(const Guardian&) = delete;
  Guardian& operator=(const Guardian&) = delete;
  /// Kills the guardian's whole group. The script does not run.
  ~Guardian();

  pid_t group() const { return pid_; }

 private:
  Guardian(pid_t pid, int lifeline) : pid_(pid), lifeline_(lifeline) {}

  pid_t pid_;
  /// The guardian waits for this pipe to close.
  int lifeline_;
};

}  // namespace tilescope
