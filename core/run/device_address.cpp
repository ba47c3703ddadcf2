#include "run/device_address.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr std::string_view kSsh = "ssh://";
constexpr std::string_view kSlurm = "slurm://";

// A command over ssh reads no profile, and CANN's library path must be set before the worker
// starts. On one line, for a login shell that is not a POSIX one.
constexpr std::string_view kRemoteScript =
    "PATH=$HOME/.local/bin:$PATH; "
    "for f in \"${XDG_CONFIG_HOME:-$HOME/.config}/tilescope/worker.sh\" "
    "{\"$HOME\",/usr/local}/Ascend/{cann,ascend-toolkit}/set_env.sh; do "
    "if [ -r \"$f\" ]; then . \"$f\" >&2; break; fi; done; exec tilescope-worker";

/// The words of an environment variable, or else `usual` alone.
Result<std::vector<std::string>> commandFrom(const char* variable, const char* usual) {
  const char* chosen = std::getenv(variable);
  std::vector<std::string> command = TS_TRY(shellWords(chosen != nullptr ? chosen : ""));
  if (command.empty()) command = {usual};
  return command;
}

bool isHostCharacter(unsigned char c) {
  return std::isalnum(c) != 0 || std::string_view("._-@:[]").find(c) != std::string_view::npos;
}

}  // namespace

Result<DeviceAddress> DeviceAddress::parse(std::string_view text) {
  text = trim(text);
  const size_t scheme = text.find("://");
  if (scheme == std::string_view::npos) return DeviceAddress{"", lowerCase(text)};
  const std::string prefix = lowerCase(text.substr(0, scheme + 3));
  const std::string_view rest = text.substr(prefix.size());
  const std::string_view host = rest.substr(0, rest.find('/'));
  if ((prefix != kSsh && prefix != kSlurm) || host.empty() || host.starts_with('-') ||
      !std::ranges::all_of(host, isHostCharacter)) {
    return fail(Errc::UnknownDevice,
                "write a remote device as ssh://HOST/ascend:0 or slurm://NODE/ascend:0, not '{}'",
                text);
  }
  return DeviceAddress{prefix + std::string(host) + "/",
                       lowerCase(rest.substr(std::min(rest.size(), host.size() + 1)))};
}

Result<std::vector<std::string>> DeviceAddress::workerCommand(
    const std::vector<std::string>& usual) const {
  if (place.empty()) return usual;
  const std::string url = place.substr(0, place.size() - 1);
  if (url.starts_with(kSlurm)) {
    std::vector<std::string> command = TS_TRY(commandFrom("TILESCOPE_SRUN", "srun"));
    command.insert(command.end(), {"--quiet", "--nodes=1", "--ntasks=1",
                                   "--nodelist=" + url.substr(kSlurm.size())});
    command.insert(command.end(), usual.begin(), usual.end());
    return command;
  }
  std::vector<std::string> command = TS_TRY(commandFrom("TILESCOPE_SSH", "ssh"));
  // The first value of an option wins, so the user's own come before ours.
  command.insert(command.end(), {"-T", "-o", "ServerAliveInterval=15", "--", url,
                                 "bash -c " + shellWord(kRemoteScript)});
  return command;
}

}  // namespace tilescope
