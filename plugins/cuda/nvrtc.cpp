#include "cuda/nvrtc.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/files.h"
#include "base/text.h"
#include "common/compile_log.h"

namespace tilescope::cuda {
namespace {

namespace fs = std::filesystem;

/// NVRTC has no standard headers, and nearly every kernel wants this one.
constexpr const char* kIntegerTypes =
    "#pragma once\n"
    "typedef signed char int8_t; typedef unsigned char uint8_t;\n"
    "typedef short int16_t; typedef unsigned short uint16_t;\n"
    "typedef int int32_t; typedef unsigned uint32_t;\n"
    "typedef long long int64_t; typedef unsigned long long uint64_t;\n";

fs::path toolkitFolder() {
  const char* home = std::getenv("CUDA_HOME");
  return home != nullptr ? home : "/usr/local/cuda";
}

}  // namespace

Status Nvrtc::checkServes(const Library& library, int major, const Target& target) {
  if (major > target.driverMajor)
    return fail(Errc::NoCompiler, "the driver is for CUDA {}", target.driverMajor);
  Function<int(int*)> count{"nvrtcGetNumSupportedArchs"};
  Function<int(int*)> list{"nvrtcGetSupportedArchs"};
  int size = 0;
  if (!bindAll(library, count, list) || count.address(&size) != 0) return {};
  std::vector<int> capabilities(size);
  list.address(capabilities.data());
  if (std::ranges::count(capabilities, target.capability) > 0) return {};
  return fail(Errc::NoCompiler, "it does not compile for sm_{}", target.capability);
}

Result<Nvrtc> Nvrtc::load(std::optional<Target> target) {
  std::optional<Error> unfit;
  std::vector<fs::path> folders = {"", toolkitFolder() / "lib64"};
  if (std::getenv("CUDA_HOME") != nullptr) std::swap(folders[0], folders[1]);
  for (const fs::path& folder : folders) {
    for (const char* name : {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"}) {
      const auto library = Library::open(folder / name);
      if (!library) continue;
      Nvrtc n;
      TS_TRY(bindAll(*library, n.version_, n.errorText_, n.create_, n.compile_, n.logBytes_, n.log_,
                     n.cubinBytes_, n.cubin_, n.destroy_));
      int major = 0;
      int minor = 0;
      n.version_.address(&major, &minor);
      n.name_ = fmt::format("NVRTC {}.{}", major, minor);
      n.file_ = folder / name;
      const Status serves = target ? checkServes(*library, major, *target) : Status();
      if (serves) return n;
      unfit = {Errc::NoCompiler,
               {"{} is of no use here: {}; install a CUDA toolkit that fits, or set CUDA_HOME",
                n.name_, serves.error().message}};
    }
  }
  if (unfit) return Failure(*unfit);
  return fail(Errc::NoCompiler,
              "libnvrtc.so is not found; install the CUDA toolkit, or set CUDA_HOME");
}

std::string Nvrtc::fetch(Program program, const Function<int(Program, size_t*)>& size,
                         const Function<int(Program, char*)>& content) const {
  size_t bytes = 0;
  size.address(program, &bytes);
  std::string text(bytes, '\0');
  if (bytes > 0) content.address(program, text.data());
  return text;
}

Result<std::string> Nvrtc::run(const std::string& source, const std::vector<std::string>& options,
                               const fs::path& output) const {
  const std::array headers = {kIntegerTypes, kIntegerTypes};
  const std::array names = {"cstdint", "stdint.h"};
  Program program = nullptr;
  int code = create_.address(&program, source.c_str(), "kernel.cu", headers.size(), headers.data(),
                             names.data());
  if (code != 0) return fail(Errc::CompileError, "{}: {}", name_, errorText_.address(code));
  const std::unique_ptr<Program, int (*)(Program*)> owner(&program, destroy_.address);

  std::vector<const char*> words;
  for (const std::string& option : options) words.push_back(option.c_str());
  code = compile_.address(program, static_cast<int>(words.size()), words.data());
  std::string log = fetch(program, logBytes_, log_);
  std::erase(log, '\0');
  if (code != 0) return compileFailure(std::string(errorText_.address(code)) + "\n" + log);
  TS_TRY(writeFile(output, fetch(program, cubinBytes_, cubin_)));
  return log;
}

Result<Compiled> Nvrtc::compile(const std::string& source, int capability) const {
  const std::vector<std::string> options = {
      fmt::format("--gpu-architecture=sm_{}", capability), "--std=c++17",
      // Without it, NVRTC takes a generic lambda for host code.
      "--device-as-default-execution-space",
      "--include-path=" + (toolkitFolder() / "include").string()};
  return compileOnce(name_ + file_.string() + join(options, "\n") + source,
                     [&](const fs::path& output) { return run(source, options, output); });
}

}  // namespace tilescope::cuda
