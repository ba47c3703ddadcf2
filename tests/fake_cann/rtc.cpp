// libacl_rtc.so: the host compiler, against the emulator's headers.

#include <sys/utsname.h>
#include <algorithm>
#include <regex>
#include <sstream>

#include "ascend_emu/emulator.h"
#include "base/files.h"
#include "common/host_compiler.h"
#include "fake_cann/fake.h"

namespace fake_cann {
namespace {

using namespace tilescope;

struct Program {
  std::string source, log, binary;
};

Program& own(Handle program) { return *static_cast<Program*>(program); }

}  // namespace

FAKE_API int aclrtcCreateProg(Handle* program, const char* source, const char* name,
                              int headerCount, const char** headers, const char** names) {
  FAKE_ENTER();
  require(std::string_view(name).ends_with(".asc") && headerCount == 0 && headers == nullptr &&
              names == nullptr,
          "a program is one .asc file with no headers");
  const std::filesystem::path home = setting("ASCEND_HOME_PATH", "");
  utsname host{};
  uname(&host);
  const std::string helper = std::string(host.machine) + "-linux/ccec_compiler/lib/libasrtc.so";
  require(!setting("FAKE_CANN_VERSION", "").starts_with("8.5") ||
              Library::open(home / helper).has_value(),
          "the aclrtc of 8.5 crashes without libasrtc.so");
  *program = new Program{source};
  return 0;
}

FAKE_API int aclrtcCompileProg(Handle handle, int count, const char** options) {
  Program& program = own(handle);
  program.log = "the fake aclrtc was told to fail";
  FAKE_ENTER();
  const bool isUnordered = count == 2 && std::string_view(options[1]) == "--cce-auto-sync=off";
  if ((count != 1 && !isUnordered) ||
      options[0] != "--npu-arch=dav-" + std::to_string(architecture()))
    return 176002;
  if (!setting("FAKE_CANN_NO_SIMT", "").empty() &&
      program.source.find("simt_api") != std::string::npos)
    return 176003;
  std::vector<std::string> flags = emu::flagsFor(architecture(), EMULATOR_HOME);
  // Without optimisation it compiles sooner.
  flags.emplace_back("-O0");
  // Only the option counts, and not the macro that the emulator goes by.
  const std::string source =
      std::regex_replace(program.source, std::regex("#define TS_AUTO_SYNC 0"), "");
  if (isUnordered) flags.emplace_back("-DTS_AUTO_SYNC=0");
  const auto compiled = compileForHost(source, flags);
  program.log = compiled ? "compiled by the fake aclrtc" : compiled.error().message.text();
  if (!compiled) return 176003;
  std::ostringstream bytes;
  bytes << std::ifstream(compiled->file, std::ios::binary).rdbuf();
  program.binary = bytes.str();
  return 0;
}

// As CANN's, these sizes leave out a closing zero, and none is written.

FAKE_API int aclrtcGetCompileLogSize(Handle program, size_t* bytes) {
  *bytes = own(program).log.size();
  return 0;
}

FAKE_API int aclrtcGetCompileLog(Handle program, char* out) {
  std::ranges::copy(own(program).log, out);
  return 0;
}

FAKE_API int aclrtcGetBinDataSize(Handle program, size_t* bytes) {
  FAKE_ENTER();
  require(!own(program).binary.empty(), "a program is compiled before its binary is read");
  *bytes = own(program).binary.size();
  return 0;
}

FAKE_API int aclrtcGetBinData(Handle program, char* out) {
  FAKE_ENTER();
  std::ranges::copy(own(program).binary, out);
  return 0;
}

FAKE_API int aclrtcDestroyProg(Handle* program) {
  enter(__func__);
  delete &own(*program);
  *program = nullptr;
  return 0;
}

}  // namespace fake_cann
