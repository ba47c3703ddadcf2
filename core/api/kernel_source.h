#pragma once

#include "op/operator.h"
#include "run/trial.h"

namespace tilescope::api {

/// A line of a kernel, with the whole text of its file.
struct SourceLine {
  std::string file;
  int64_t line = 0;
  std::string text;
};

/// As the kernel was when `op` was read. Nothing for a file that is not one of its own.
std::optional<SourceLine> findSourceLine(const Operator& op, const std::string& file, int64_t line);

/// The first line of the kernel that a finding or a compiler's error names.
std::optional<SourceLine> findFaultyLine(const Operator& op, const Outcome& outcome);

}  // namespace tilescope::api
