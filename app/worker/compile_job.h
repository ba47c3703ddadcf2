#pragma once

// A compile takes up to an hour, so it runs in a process of its own, which outlives a dropped
// connection. That process and the workers that wait for it share a folder.

#include "run/model_protocol.h"

namespace tilescope {

/// The worker's only argument when it is such a process, followed by the folder.
inline constexpr std::string_view kCompileJobFlag = "--compile-job";

struct JobFolder {
  std::filesystem::path path;

  /// A CompileRequest, whose files are on this machine.
  std::filesystem::path request() const { return path / "request.json"; }
  /// The job holds a lock on it for as long as it lives.
  std::filesystem::path pulse() const { return path / "pulse"; }
  /// Each worker that waits holds a shared lock on it.
  std::filesystem::path lease() const { return path / "lease"; }
  /// Once it exists, the job no longer waits for a worker to come back.
  std::filesystem::path farewell() const { return path / "farewell"; }
  /// A CompileState, until it has succeeded.
  std::filesystem::path state() const { return path / "state.json"; }
  /// The folder in the cache that a success makes. It has a state.json too.
  std::filesystem::path result() const { return path.parent_path() / path.stem(); }
};

/// Runs `atc`, and removes the folder once no worker waits any more. Returns the exit status.
int runCompileJob(const JobFolder& folder);

}  // namespace tilescope
