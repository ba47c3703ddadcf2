#include "worker/toolkit.h"

#include <sys/utsname.h>

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "common/version_file.h"

namespace tilescope {
namespace {

constexpr std::chrono::minutes kHelpTime(1);

/// What a line of ours prints in the shell, whatever its status.
std::string outputOf(const std::string& line) {
  const auto shell = Subprocess::startTool({"sh", "-c", line + " 2>&1; true"});
  return shell ? (*shell)->finish(Deadline::after(kHelpTime)).value_or("") : "";
}

const std::filesystem::path& atcFile() {
  std::error_code absent;
  static const std::filesystem::path kFile =
      std::filesystem::canonical(trim(outputOf("command -v atc")), absent);
  return kFile;
}

Toolkit askToolkit() {
  utsname host{};
  uname(&host);
  Toolkit toolkit{.architecture = host.machine};
  const std::string name = outputOf("sed -n 's/^model name[^:]*://p' /proc/cpuinfo | head -n 1");
  toolkit.processor = trim(name).empty() ? toolkit.architecture : trim(name);
  if (atcFile().empty()) {
    toolkit.problem = "atc is not on the PATH; install CANN's toolkit, and source its set_env.sh";
    return toolkit;
  }
  const char* home = std::getenv("ASCEND_HOME_PATH");
  const std::filesystem::path folder =
      home != nullptr ? home : atcFile().parent_path().parent_path();
  toolkit.version =
      readVersionFile(folder / "compiler/version.info")
          .value_or(readVersionFile(atcFile().parent_path().parent_path() / "version.info")
                        .value_or("of an unknown version"));
  toolkit.hasThresholdFlag =
      outputOf("atc --help").find("static_model_ops_lower_limit") != std::string::npos;
  return toolkit;
}

}  // namespace

const Toolkit& findToolkit() {
  static const Toolkit kToolkit = askToolkit();
  return kToolkit;
}

std::string toolkitIdentity() {
  std::error_code absent;
  const auto changed =
      std::filesystem::last_write_time(atcFile(), absent).time_since_epoch().count();
  return Message("{} {} {} {}", findToolkit().version, findToolkit().architecture,
                 atcFile().string(), changed)
      .text();
}

}  // namespace tilescope
