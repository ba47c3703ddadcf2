#include "common/host_compiler.h"

#include "base/files.h"
#include "base/scratch_folder.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "base/version.h"
#include "common/compile_log.h"

namespace tilescope {
namespace {

constexpr std::chrono::minutes kCompileTime(10);

std::vector<std::string> compilerCommand() {
  const char* chosen = std::getenv("CXX");
  const auto words = shellWords(chosen != nullptr ? chosen : "");
  return words && !words->empty() ? *words : std::vector<std::string>{"c++"};
}

/// Returns the log.
Result<std::string> runCompiler(std::vector<std::string> command, const std::string& source,
                                const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "source.cpp";
  TS_TRY(writeFile(file, source));
  // Errors are found in the log by their English words.
  command.insert(command.begin(), {"env", "LC_ALL=C"});
  command.push_back(file);
  const auto compiler = TS_TRY(Subprocess::startTool(command));
  const auto ended = compiler->finish(Deadline::after(kCompileTime));
  std::string log = compiler->takeErrors();
  if (ended) return log;
  return compileFailure(trim(log).empty() ? ended.error().message.text() : log);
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
    command.insert(command.end(), {"-o", output});
    return runCompiler(command, source, output.parent_path());
  });
}

Status checkForHost(const std::string& source, const std::vector<std::string>& flags) {
  TS_TRY(hostCompilerVersion());
  std::vector<std::string> command = compilerCommand();
  command.emplace_back("-fsyntax-only");
  command.insert(command.end(), flags.begin(), flags.end());
  const auto folder = TS_TRY(ScratchFolder::make());
  TS_TRY(runCompiler(command, source, folder->path()));
  return {};
}

}  // namespace tilescope
