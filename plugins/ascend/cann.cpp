#include "ascend/cann.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "common/version_file.h"

namespace tilescope::ascend {
namespace {

constexpr int kAlreadyInitialised = 100002;

struct KnownError {
  int number;
  Errc code;
  const char* remedy;
};

constexpr const char* kTryTheEmulator =
    "run the same Plan on ascend_emu, which names the line at fault";
constexpr const char* kReportIt =
    "please report this, with the output of `tilescope devices --self-test`";

constexpr std::array<KnownError, 16> kKnownErrors = {{
    {100000, Errc::DeviceFailed, kReportIt},
    {100039, Errc::DeviceFailed,
     "these are CANN's link-time stubs; install the driver, and take devlib out of "
     "LD_LIBRARY_PATH"},
    {107000, Errc::DeviceFailed, kReportIt},
    {107001, Errc::DeviceFailed,
     "there is no such NPU; see `npu-smi info` and ASCEND_RT_VISIBLE_DEVICES"},
    {107002, Errc::DeviceFailed, kReportIt},
    {207000, Errc::Unsupported,
     "this chip or driver lacks the feature; a newer driver may have it"},
    {207001, Errc::DeviceFailed,
     "the NPU is out of memory; use a smaller shape, or see what else runs with `npu-smi info`"},
    {507014, Errc::Timeout, kTryTheEmulator},
    {507015, Errc::DeviceFault, kTryTheEmulator},
    {507034, Errc::Timeout, kTryTheEmulator},
    {507035, Errc::DeviceFault, kTryTheEmulator},
    {507046, Errc::Timeout, kTryTheEmulator},
    {161001, Errc::DeviceFailed, kReportIt},
    {161002, Errc::Unsupported, "the vendor's kernel does not take this type or shape"},
    {361001, Errc::DeviceFault, "see CANN's log in ~/ascend/log"},
    {561003, Errc::Unsupported,
     "install CANN's operator package for this chip, and check ASCEND_OPP_PATH"},
}};

constexpr std::array<std::pair<DataType, int>, 12> kTypeNumbers = {{{DataType::Float32, 0},
                                                                    {DataType::Float16, 1},
                                                                    {DataType::Int8, 2},
                                                                    {DataType::Int32, 3},
                                                                    {DataType::UInt8, 4},
                                                                    {DataType::Int16, 6},
                                                                    {DataType::UInt16, 7},
                                                                    {DataType::UInt32, 8},
                                                                    {DataType::Int64, 9},
                                                                    {DataType::Float64, 11},
                                                                    {DataType::Bool, 12},
                                                                    {DataType::BFloat16, 27}}};

std::string findVersion(const Cann& cann) {
  std::string package = "runtime";
  std::array<char, 129> version{};
  if (cann.versionOf.address != nullptr &&
      cann.call(cann.versionOf, package.data(), version.data()))
    return version.data();
  return readVersionFile(Cann::home() / "runtime/version.info").value_or("of an unknown version");
}

Result<Cann> load() {
  const auto library = Cann::openLibrary({"libascendcl.so", "libacl_rt.so"});
  if (!library) {
    return fail(Errc::NoCann,
                "loading CANN failed: {}; install CANN 8.0 or later, and source its set_env.sh "
                "before starting",
                library.error().message);
  }
  Cann cann;
  const Status bound =
      bindAll(*library, cann.init, cann.finalize, cann.recentError, cann.deviceCount,
              cann.setDevice, cann.resetDevice, cann.socName, cann.createStream, cann.synchronise,
              cann.destroyStream, cann.allocate, cann.release, cann.copy, cann.setAsync,
              cann.createEvent, cann.recordEvent, cann.elapsedMs, cann.destroyEvent);
  if (!bound) return fail(Errc::NoCann, "{}; CANN 8.0 or later is needed", bound.error().message);
  const Status canLaunch =
      bindAll(*library, cann.loadBinary, cann.findFunction, cann.unloadBinary, cann.beginArguments,
              cann.appendArgument, cann.endArguments, cann.launch);
  std::ignore = bindAll(*library, cann.lastError);
  std::ignore = bindAll(*library, cann.versionOf);
  std::ignore = bindAll(*library, cann.deviceInfo);
  cann.isMock = library->find("tilescope_mock_device") != nullptr;
  if (const int code = cann.init.address(nullptr); code != kAlreadyInitialised)
    TS_TRY(cann.check(cann.init.name, code));

  cann.version = findVersion(cann);
  cann.launchesKernels = canLaunch && cann.isAtLeast(8, 5);
  return cann;
}

}  // namespace

std::optional<int> aclNumberOf(DataType type) {
  const auto* found = std::ranges::find(kTypeNumbers, type, &std::pair<DataType, int>::first);
  return found != kTypeNumbers.end() ? std::optional(found->second) : std::nullopt;
}

DataType aclDataType(int number) {
  const auto* found = std::ranges::find(kTypeNumbers, number, &std::pair<DataType, int>::second);
  return found != kTypeNumbers.end() ? found->first : DataType::Undefined;
}

const Result<Cann>& Cann::get() {
  static const Result<Cann> kCann = load();
  return kCann;
}

std::filesystem::path Cann::home() {
  const char* folder = std::getenv("ASCEND_HOME_PATH");
  return folder != nullptr ? folder : "";
}

Result<Library> Cann::openLibrary(std::initializer_list<const char*> names) {
  std::optional<Error> first;
  for (const char* name : names) {
    const std::filesystem::path file = home() / "lib64" / name;
    std::error_code absent;
    const bool isAtHome = !home().empty() && std::filesystem::exists(file, absent);
    auto library = Library::open(isAtHome ? file : name, RTLD_GLOBAL);
    if (library) return library;
    // Why a file that is there does not load says more than that another is absent.
    if (!first || isAtHome) first = library.error();
  }
  return Failure(*first);
}

Status Cann::check(const char* function, int code) const {
  if (code == 0) return {};
  hasFaulted |= code / 1000 == 507;
  // Reading the text clears it, and any other call may.
  const char* text = recentError.address();
  const Message failure = text != nullptr && !trim(text).empty()
                              ? Message("{} failed with {}: {}", function, code, trim(text))
                              : Message("{} failed with {}", function, code);
  for (const KnownError& known : kKnownErrors) {
    if (known.number == code) return fail(known.code, "{}; {}", failure, Message(known.remedy));
  }
  return fail(code / 1000 == 507 ? Errc::DeviceFault : Errc::DeviceFailed,
              "{}; check the driver with `npu-smi info`, and see CANN's log in ~/ascend/log",
              failure);
}

bool Cann::isAtLeast(int64_t major, int64_t minor) const {
  const auto parts = splitAt(version, ".-");
  if (parts.size() < 2 || !parseInteger(parts[0]) || !parseInteger(parts[1])) return true;
  return std::pair(*parseInteger(parts[0]), *parseInteger(parts[1])) >= std::pair(major, minor);
}

}  // namespace tilescope::ascend
