#pragma once

#include "ascend/cann.h"
#include "common/code_cache.h"

namespace tilescope::ascend {

/// Compiles Ascend C with aclrtc, or where that is missing or fails, with bisheng.
class Compiler {
 public:
  /// The function that a shared object from bisheng launches its kernel with.
  using Launcher = void(uint32_t blocks, uint32_t ubBytes, Handle stream, void** arguments);
  static constexpr const char* kLauncher = "tilescope_launch";

  struct Output : Compiled {
    /// From bisheng; aclrtc gives a binary for the device.
    bool isSharedObject = false;
  };

  Compiler(const Cann& cann, int64_t architecture);

  /// "aclrtc for dav-2201".
  std::string name() const;
  /// Defines TS_CANN_MAJOR for the source.
  Result<Output> compile(const std::string& source, const TsCode& code) const;
  Result<Output> compileWithBisheng(const std::string& source, const TsCode& code,
                                    const Message& whyNotRtc) const;

  static bool isMixed(std::string_view source) {
    return source.find("#define TS_MIXED_CORES") != std::string_view::npos;
  }
  static bool usesCube(std::string_view source) {
    return isMixed(source) || source.find("#define TS_CUBE_CORE") != std::string_view::npos;
  }

  static bool usesSimt(std::string_view source) {
    return source.find("asc_vf_call") != std::string_view::npos;
  }

 private:
  struct Rtc {
    Function<int(Handle*, const char*, const char*, int, const char**, const char**)> create{
        "aclrtcCreateProg"};
    Function<int(Handle, int, const char**)> compile{"aclrtcCompileProg"};
    Function<int(Handle, size_t*)> logBytes{"aclrtcGetCompileLogSize"};
    Function<int(Handle, char*)> log{"aclrtcGetCompileLog"};
    Function<int(Handle, size_t*)> binaryBytes{"aclrtcGetBinDataSize"};
    Function<int(Handle, char*)> binary{"aclrtcGetBinData"};
    Function<int(Handle*)> destroy{"aclrtcDestroyProg"};
  };

  std::string toolchain() const;
  std::string withVersion(const std::string& source) const;
  std::vector<std::string> optionsFor(const TsCode& code) const;
  Result<Rtc> loadRtc() const;
  Result<std::string> runRtc(const std::string& source, const std::vector<std::string>& options,
                             const std::filesystem::path& output) const;
  static Result<std::string> runBisheng(const std::string& source,
                                        const std::vector<std::string>& options,
                                        const std::filesystem::path& output);

  const Cann& cann_;
  std::string target_;
  Result<Rtc> rtc_;
};

}  // namespace tilescope::ascend
