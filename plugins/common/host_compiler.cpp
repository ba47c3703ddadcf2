#include "common/host_compiler.h"

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "base/version.h"

namespace tilescope {
namespace {

constexpr std::chrono::minutes kCompileTime(10);

std::vector<std::string> compilerCommand() {
  const char* chosen = std::getenv("CXX");
  const auto words = shellWords(chosen != nullptr ? chosen : "");
  return words && !words->empty() ? *words : std::vector<std::string>{"c++"};
}

}  // namespace

Result<std::string> hostCompilerVersion() {
  static const Result<std::string> kVersionLine = []() -> Result<std::string> {
    std::vector<std::string> command = compilerCommand();
    command.emplace_back("--version");
    const auto compiler = Subprocess::start(command);
    if (!compiler)
      return fail(Errc::NoCompiler, "{}; install a C++ compiler, or set CXX",
                  compiler.error().message);
    return (*compiler)->readLine(Deadline::after(kCompileTime));
  }();
  return kVersionLine;
}

Result<Compiled> compileForHost(const std::string& source, const std::vector<std::string>& flags) {
  std::vector<std::string> command = compilerCommand();
  command.insert(command.end(), {"-shared", "-fPIC", "-fvisibility=hidden"});
  command.insert(command.end(), flags.begin(), flags.end());
  // Our version stands for the headers that the flags name.
  const std::string identity =
      TS_TRY(hostCompilerVersion()) + kVersion + join(command, "\n") + source;
  return compileOnce(identity, [&](const std::filesystem::path& output) -> Result<std::string> {
    const std::filesystem::path file = output.parent_path() / "source.cpp";
    TS_TRY(writeFile(file, source));
    command.insert(command.end(), {file, "-o", output});
    auto log = runTool(command, Deadline::after(kCompileTime));
    if (!log)
      return fail(Errc::CompileError, "the kernel does not compile: {}", log.error().message);
    return log;
  });
}

}  // namespace tilescope
