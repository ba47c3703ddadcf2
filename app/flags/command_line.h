#pragma once

#include "flags/commands.h"

namespace tilescope {

/// Writes the flags in which `given` differs from `defaults`, and those that set up `services`.
std::string formatCommandLine(Syntax& given, const Syntax& defaults, const api::Services& services);

/// The command, for a POSIX shell, that makes this very request.
template <typename Request>
std::string commandLineOf(Request request, const api::Services& services) {
  Request usual;
  Syntax given(services.operators());
  Syntax defaults(services.operators());
  describe(given, request);
  describe(defaults, usual);
  return formatCommandLine(given, defaults, services);
}

}  // namespace tilescope
