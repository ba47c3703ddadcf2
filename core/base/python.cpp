#include "base/python.h"

#include "base/files.h"

namespace tilescope {
namespace {

std::string findPython() {
  if (const char* chosen = std::getenv("TILESCOPE_PYTHON"); chosen != nullptr && *chosen != '\0')
    return chosen;
  const std::filesystem::path own = libraryFolder() / "python/bin/python3";
  std::error_code absent;
  return std::filesystem::exists(own, absent) ? own.string() : "python3";
}

}  // namespace

std::vector<std::string> pythonCommand(std::string_view script) {
  // Without this, Python would import any numpy.py that lies in the user's folder.
  return {findPython(), "-c",
          "import sys\nsys.path = [each for each in sys.path if each]\n" + std::string(script)};
}

}  // namespace tilescope
