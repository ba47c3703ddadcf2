// Compiles CUDA source for the host. The "cubin" is the path of the shared object.

#include <fmt/format.h>

#include <cstring>
#include <regex>

#include "base/backend_abi.h"
#include "base/files.h"
#include "base/hash.h"
#include "common/host_compiler.h"

namespace {

struct Program {
  std::string source, log, cubin;
};

/// Rewrites what a macro cannot, and gives each kernel an entry that takes its parameters' places.
std::string forHost(std::string source) {
  for (const auto& [pattern, replacement] : std::initializer_list<std::array<const char*, 2>>{
           {R"(extern __shared__ (\w+) (\w+)\[\])",
            "$1* $2 = static_cast<$1*>(fake_cuda::gpu->shared)"},
           {R"re(asm\("cvt.f32.f16 .*"=f"\((.*)\) : "h"\((.*)\)\))re",
            "$1 = fake_cuda::gpu->widen($2)"},
           {R"re(asm\("cvt.rn.f16.f32 .*"=h"\((.*)\) : "f"\((.*)\)\))re",
            "$1 = fake_cuda::gpu->narrow($2)"},
           {R"(extern "C" __global__ void\s+(__launch_bounds__\(\w+\)\s+)?(\w+)(\([^)]*\)))",
            R"(void $2$3; extern "C" __attribute__((visibility("default"))) void fake_$2()"
            R"(fake_cuda::Machine* m, void** p) { fake_cuda::call($2, m, p); } void $2$3)"}}) {
    source = std::regex_replace(source, std::regex(pattern), replacement);
  }
  return source;
}

int deliver(const std::string& text, char* to) {
  std::memcpy(to, text.c_str(), text.size() + 1);
  return 0;
}

}  // namespace

extern "C" {

/// FAKE_NVRTC_MAJOR and FAKE_NVRTC_ARCH make it one that does not fit the fake GPU.
TS_EXPORT int nvrtcVersion(int* major, int* minor) {
  const char* chosen = std::getenv("FAKE_NVRTC_MAJOR");
  *major = chosen != nullptr ? std::stoi(chosen) : 0;
  return *minor = 0;
}
TS_EXPORT int nvrtcGetNumSupportedArchs(int* count) {
  *count = 1;
  return std::getenv("FAKE_NVRTC_ARCH") != nullptr ? 0 : 1;
}
TS_EXPORT int nvrtcGetSupportedArchs(int* capabilities) {
  *capabilities = std::stoi(std::getenv("FAKE_NVRTC_ARCH"));
  return 0;
}
TS_EXPORT const char* nvrtcGetErrorString(int /*code*/) { return "NVRTC_ERROR_COMPILATION"; }

TS_EXPORT int nvrtcCreateProgram(Program** program, const char* source, const char* /*name*/,
                                 int /*count*/, const char* const* /*headers*/,
                                 const char* const* /*names*/) {
  *program = new Program{source};
  return 0;
}

TS_EXPORT int nvrtcCompileProgram(Program* program, int /*count*/, const char* const* /*options*/) {
  const std::string builtins = FAKE_CUDA_FOLDER "/builtins.h";
  // An address that a GPU would fault on traps here too.
  const auto compiled = tilescope::compileForHost(
      forHost(program->source),
      {"-std=c++17", "-O1", "-w", "-fwrapv", "-fno-strict-aliasing", "-fsanitize=alignment",
       "-fsanitize-undefined-trap-on-error", "-include", builtins,
       "-DBUILTINS_" + tilescope::hashFile(builtins).value_or("")});
  if (compiled) program->cubin = compiled->file;
  if (!compiled) program->log = compiled.error().message.text();
  return compiled ? 0 : 6;
}

TS_EXPORT int nvrtcGetProgramLogSize(Program* program, size_t* bytes) {
  *bytes = program->log.size() + 1;
  return 0;
}

TS_EXPORT int nvrtcGetCUBINSize(Program* program, size_t* bytes) {
  *bytes = program->cubin.size() + 1;
  return 0;
}

TS_EXPORT int nvrtcGetProgramLog(Program* program, char* to) { return deliver(program->log, to); }
TS_EXPORT int nvrtcGetCUBIN(Program* program, char* to) { return deliver(program->cubin, to); }

TS_EXPORT int nvrtcDestroyProgram(Program** program) {
  delete *program;
  return 0;
}
}
