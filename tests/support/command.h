#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/cli.h"
#include "kernels/operators.h"

namespace tilescope {

/// Tests share their cores, so a replay in one must not depend on a time.
inline constexpr const char* kAnySlowdown = "--max-slowdown=1e9";

struct CommandResult {
  int status;
  std::string out, err;

  /// Unordered, so that documents compare equal whatever the order of their keys.
  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs `tilescope` in this process.
inline CommandResult command(const std::vector<std::string>& words) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = runCli(words, builtinOperators(), out, err);
  return {status, out.str(), err.str()};
}

}  // namespace tilescope
