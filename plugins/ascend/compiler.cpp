#include "ascend/compiler.h"

#include <fmt/format.h>

#include <sys/utsname.h>
#include <algorithm>
#include <span>

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "common/compile_log.h"

namespace tilescope::ascend {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::minutes kCompileTime(10);

/// In the compiler's folder, whose place differs between releases; empty if it is not there.
fs::path compilerFile(const char* name) {
  for (const char* folder :
       {"x86_64-linux/ccec_compiler", "aarch64-linux/ccec_compiler", "tools/bisheng_compiler"}) {
    fs::path file = Cann::home() / folder / name;
    if (std::error_code absent; !Cann::home().empty() && fs::exists(file, absent)) return file;
  }
  return {};
}

Message meaningOf(int code) {
  switch (code) {
    case 176002: return "it refuses the option, so this CANN does not know the chip";
    case 176003: return "the source has an error";
    case 176004: return "linking failed";
    case 576000: return "its installation is broken; install CANN's toolkit again";
    default: return "it gives no reason";
  }
}

std::string launcherFor(const TsCode& code, bool usesSimt) {
  std::vector<std::string> arguments;
  for (size_t i = 0; i <= code.parameters; ++i)
    arguments.push_back(fmt::format("arguments[{}]", i));
  return fmt::format(
      "\nextern \"C\" __attribute__((visibility(\"default\"))) void {}(\n"
      "    uint32_t blocks, uint32_t ubBytes, void* stream, uint8_t** arguments) {{\n"
      "  {}<<<blocks, {}, stream>>>({});\n}}\n",
      Compiler::kLauncher, code.entry, usesSimt ? "ubBytes" : "0", join(arguments, ", "));
}

}  // namespace

Compiler::Compiler(const Cann& cann, int64_t architecture)
    : cann_(cann), target_("dav-" + std::to_string(architecture)), rtc_(loadRtc()) {}

std::string Compiler::name() const { return (rtc_ ? "aclrtc for " : "bisheng for ") + target_; }

Result<Compiler::Rtc> Compiler::loadRtc() const {
  // The aclrtc of 8.5 opens this very file, and crashes if that fails.
  if (!cann_.isAtLeast(9, 0)) {
    utsname host{};
    uname(&host);
    TS_TRY(Library::open(Cann::home() /
                         fmt::format("{}-linux/ccec_compiler/lib/libasrtc.so", host.machine)));
  }
  Rtc rtc;
  TS_TRY(bindAll(TS_TRY(Cann::openLibrary({"libacl_rtc.so"})), rtc.create, rtc.compile,
                 rtc.logBytes, rtc.log, rtc.binaryBytes, rtc.binary, rtc.destroy));
  return rtc;
}

Result<std::string> Compiler::runRtc(const std::string& source,
                                     const std::vector<std::string>& options,
                                     const fs::path& output) const {
  const Rtc rtc = TS_TRY(rtc_);
  Handle program = nullptr;
  TS_TRY(cann_.call(rtc.create, &program, source.c_str(), "kernel.asc", 0, nullptr, nullptr));
  const std::unique_ptr<Handle, int (*)(Handle*)> owner(&program, rtc.destroy.address);
  std::vector<const char*> words;
  for (const std::string& option : options) words.push_back(option.c_str());
  const int code = rtc.compile.address(program, static_cast<int>(words.size()), words.data());

  size_t bytes = 0;
  std::string log;
  if (rtc.logBytes.address(program, &bytes) == 0) {
    log.resize(bytes + 1);
    rtc.log.address(program, log.data());
    log.resize(log.find('\0'));
  }
  if (code != 0)
    return fail(Errc::CompileError, "error {}: {}\n{}", code, meaningOf(code), trim(log));
  TS_TRY(cann_.call(rtc.binaryBytes, program, &bytes));
  std::string binary(bytes, '\0');
  TS_TRY(cann_.call(rtc.binary, program, binary.data()));
  TS_TRY(writeFile(output, binary));
  return log;
}

Result<std::string> Compiler::runBisheng(const std::string& source,
                                         const std::vector<std::string>& options,
                                         const fs::path& output) {
  const fs::path program = compilerFile("bin/bisheng");
  const fs::path file = output.parent_path() / "kernel.asc";
  TS_TRY(writeFile(file, source));
  std::vector<std::string> command = {
      program.empty() ? "bisheng" : program, "-shared", "-fPIC", file, "-o", output};
  command.insert(command.end(), options.begin(), options.end());
  return runTool(command, Deadline::after(kCompileTime));
}

std::string Compiler::toolchain() const {
  return fmt::format("{} {} {}\n", cann_.version, cann_.isMock, target_);
}

std::string Compiler::withVersion(const std::string& source) const {
  return fmt::format("#define TS_CANN_MAJOR {}\n{}", cann_.isAtLeast(9, 0) ? 9 : 8, source);
}

std::vector<std::string> Compiler::optionsFor(const TsCode& code) const {
  std::vector<std::string> options = {"--npu-arch=" + target_};
  if (std::ranges::count(std::span(code.defines, code.define_count),
                         std::string_view("TS_AUTO_SYNC=0")) > 0)
    options.emplace_back("--cce-auto-sync=off");
  return options;
}

Result<Compiler::Output> Compiler::compile(const std::string& source, const TsCode& code) const {
  const std::string whole = withVersion(source);
  const auto binary = rtc_.and_then([&](const Rtc& /*loaded*/) {
    return compileOnce("aclrtc " + toolchain() + whole, [&](const fs::path& output) {
      return runRtc(whole, optionsFor(code), output);
    });
  });
  if (binary) return Output{*binary};
  return compileWithBisheng(source, code, binary.error().message);
}

Result<Compiler::Output> Compiler::compileWithBisheng(const std::string& source, const TsCode& code,
                                                      const Message& whyNotRtc) const {
  const std::string whole = withVersion(source) + launcherFor(code, usesSimt(source));
  auto object = compileOnce("bisheng " + toolchain() + whole, [&](const fs::path& output) {
    return runBisheng(whole, optionsFor(code), output);
  });
  if (!object)
    return compileFailure(
        Message("aclrtc: {}\nbisheng: {}", whyNotRtc, object.error().message).text());
  object->log.insert(0, Message("bisheng is used, since aclrtc failed: {}\n", whyNotRtc).text());
  return Output{*object, true};
}

}  // namespace tilescope::ascend
