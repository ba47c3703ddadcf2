#include "soc/platform_file.h"

#include <map>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr int64_t kMaxCores = 65535;  // The most blocks that a launch can have.
constexpr int64_t kMaxUbBytes = int64_t{1} << 32;
constexpr int64_t kReservedUbBytes = 256;

class Sections {
 public:
  /// The first of two sections or keys with one name wins.
  explicit Sections(std::string_view text) {
    Keys* open = nullptr;
    for (size_t start = 0; start < text.size();) {
      const size_t end = std::min(text.find('\n', start), text.size());
      const std::string_view line = text.substr(start, end - start);
      start = end + 1;
      if (line.starts_with('[')) {
        const auto [section, isNew] = sections_.try_emplace(line.substr(1, line.find(']') - 1));
        open = isNew ? &section->second : nullptr;
      } else if (const size_t equals = line.find('=');
                 open != nullptr && !line.starts_with('#') && equals != std::string_view::npos) {
        const std::string_view value = trim(line.substr(equals + 1));
        if (!value.empty()) open->emplace(trim(line.substr(0, equals)), value);
      }
    }
  }

  /// Empty if it is absent.
  std::string_view text(std::string_view section, std::string_view key) const {
    const auto keys = sections_.find(section);
    if (keys == sections_.end()) return {};
    const auto found = keys->second.find(key);
    return found != keys->second.end() ? found->second : std::string_view();
  }

  /// CANN would take a comment for part of the name, and the chip for another.
  Result<std::string> name(std::string_view section, std::string_view key) const {
    const std::string_view value = text(section, key);
    if (value.find_first_of("#;") == std::string_view::npos) return std::string(value);
    return fail(Errc::BadSoc, "{} in [{}] is '{}'; a comment needs a line of its own", key, section,
                value);
  }

  Result<int64_t> integer(std::string_view section, std::string_view key,
                          int64_t absent = 0) const {
    const std::string_view value = text(section, key);
    if (value.empty()) return absent;
    if (const auto number = parseInteger(value)) return *number;
    return fail(Errc::BadSoc, "{} in [{}] is '{}', not a whole number", key, section, value);
  }

  Result<int64_t> positive(std::string_view section, std::string_view key, int64_t reserved,
                           int64_t most) const {
    if (text(section, key).empty()) return missing(section, key);
    const int64_t value = TS_TRY(integer(section, key));
    if (value > reserved && value <= most) return value - reserved;
    return fail(Errc::BadSoc, "{} in [{}] is {}, but must be from {} to {}", key, section, value,
                reserved + 1, most);
  }

  Status checkRates(std::string_view section) const {
    const auto keys = sections_.find(section);
    if (keys == sections_.end()) return {};
    for (const auto& [key, value] : keys->second) {
      if (key.ends_with("_rate") && !parseDecimal(value)) {
        return fail(Errc::BadSoc, "{} in [{}] is '{}', not a number", key, section, value);
      }
    }
    return {};
  }

  static Failure missing(std::string_view section, std::string_view key) {
    return fail(Errc::BadSoc,
                "there is no {} in [{}]; as in CANN, letter case counts, and a section starts in "
                "column one",
                key, section);
  }

 private:
  using Keys = std::map<std::string_view, std::string_view>;
  std::map<std::string_view, Keys> sections_;
};

/// No Plan depends on these, but a malformed one shows that the file is damaged.
Status checkOtherNumbers(const Sections& file) {
  for (const char* key : {"ai_core_cnt", "vector_core_cnt", "ai_cpu_cnt", "memory_size"}) {
    TS_TRY(file.integer("SoCInfo", key));
  }
  TS_TRY(file.integer("VectorCoreSpec", "vec_freq"));
  TS_TRY(file.checkRates("AICoreMemoryRates"));
  return file.checkRates("VectorCoreMemoryRates");
}

Result<Soc::CubeUnit> readCubeUnit(const Sections& file) {
  Soc::CubeUnit cube;
  const int64_t aiCores = TS_TRY(file.integer("SoCInfo", "ai_core_cnt"));
  cube.cores = std::min(TS_TRY(file.integer("SoCInfo", "cube_core_cnt", aiCores)), kMaxCores);
  cube.l1Bytes = TS_TRY(file.integer("AICoreSpec", "l1_size"));
  cube.l0aBytes = TS_TRY(file.integer("AICoreSpec", "l0_a_size"));
  cube.l0bBytes = TS_TRY(file.integer("AICoreSpec", "l0_b_size"));
  cube.l0cBytes = TS_TRY(file.integer("AICoreSpec", "l0_c_size"));
  return cube;
}

}  // namespace

Result<Soc> parsePlatformFile(std::string_view text) {
  const Sections file(text);
  Soc soc;
  soc.name = TS_TRY(file.name("version", "SoC_version"));
  soc.family = TS_TRY(file.name("version", "Short_SoC_version"));
  if (soc.name.empty()) return Sections::missing("version", "SoC_version");
  TS_TRY(checkOtherNumbers(file));
  const bool hasVectorCores =
      TS_TRY(file.name("SoCInfo", "core_type_list")) == "CubeCore,VectorCore";
  const bool reserves = soc.family == "Ascend910B" || soc.family == "Ascend910_93";
  soc.architecture = TS_TRY(file.integer("version", "NpuArch"));
  soc.cores = TS_TRY(
      file.positive("SoCInfo", hasVectorCores ? "vector_core_cnt" : "ai_core_cnt", 0, kMaxCores));
  soc.ubBytes =
      TS_TRY(file.positive("AICoreSpec", "ub_size", reserves ? kReservedUbBytes : 0, kMaxUbBytes));
  soc.ubBlockBytes = TS_TRY(file.integer("AICoreSpec", "ubblock_size", soc.ubBlockBytes));
  soc.hasSimtBincount = soc.family == "Ascend950";
  soc.mhz = TS_TRY(file.integer("AICoreSpec", "cube_freq"));
  soc.l2Bytes = TS_TRY(file.integer("SoCInfo", "l2_size"));
  soc.cube = TS_TRY(readCubeUnit(file));
  return soc;
}

}  // namespace tilescope
