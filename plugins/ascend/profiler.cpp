#include "ascend/profiler.h"

#include "base/subprocess.h"

namespace tilescope::ascend {
namespace {

constexpr int kPipeUtilisation = 1;
// ACL's calls, the tasks, the cores' metrics, the AI CPU, and the host's time for dynamic nodes.
constexpr uint64_t kWhatToProfile = 1 | 2 | 4 | 8 | 512;
constexpr std::chrono::minutes kExportTime(10);

}  // namespace

Status Profiler::take(TsProfileStep step, const std::string& folder) {
  if (step == TS_PROFILE_OPEN) return open(folder);
  if (step == TS_PROFILE_CLOSE) return close(folder);
  return cann_.call(step == TS_PROFILE_START ? start_ : stop_, config_);
}

Status Profiler::open(const std::string& folder) {
  if (!isOnPath("msprof"))
    return fail(Errc::Unsupported, "msprof is not on the PATH; it comes with CANN's toolkit");
  TS_TRY(bindAll(TS_TRY(Cann::openLibrary({"libmsprofiler.so"})), init_, createConfig_, start_,
                 stop_, destroyConfig_, finalize_));
  TS_TRY(cann_.call(init_, folder.c_str(), folder.size()));
  config_ = createConfig_.address(&device_, 1, kPipeUtilisation, nullptr, kWhatToProfile);
  return config_ != nullptr ? Status() : fail(Errc::DeviceFailed, "{} failed", createConfig_.name);
}

Status Profiler::close(const std::string& folder) {
  TS_TRY(cann_.call(destroyConfig_, config_));
  TS_TRY(cann_.call(finalize_));
  // So far there is only raw data.
  for (const auto& raw : std::filesystem::directory_iterator(folder)) {
    if (raw.path().filename().string().starts_with("PROF_"))
      TS_TRY(runTool({"msprof", "--export=on", "--output=" + raw.path().string()},
                     Deadline::after(kExportTime)));
  }
  return {};
}

}  // namespace tilescope::ascend
