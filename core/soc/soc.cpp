#include "soc/soc.h"

#include <sched.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "soc/platform_file.h"

namespace tilescope {
namespace {

constexpr std::string_view kSocTable =
#include "socs.json.inc"
    ;

Soc hostSoc() {
  constexpr int64_t kSmallestL2Bytes = 256 << 10;  // Some ARM systems report none.
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  return {.name = "host",
          .family = "host",
          .kind = Soc::Kind::Host,
          .cores = CPU_COUNT(&allowed),
          .ubBytes = std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), kSmallestL2Bytes)};
}

std::vector<Soc> loadSocs() {
  std::vector<Soc> socs;
  for (const Json& row : Json::parse(kSocTable)) {
    socs.push_back({.name = row.at("name"),
                    .family = row.at("family"),
                    .architecture = row.at("npu_arch"),
                    .cores = row.at("usable_cores"),
                    .ubBytes = row.at("usable_ub_bytes"),
                    .ubBlockBytes = row.at("ub_block_bytes"),
                    .hasSimtBincount = row.at("simt_bincount")});
  }
  socs.push_back(hostSoc());
  return socs;
}

}  // namespace

const std::vector<Soc>& knownSocs() {
  static const std::vector<Soc> kSocs = loadSocs();
  return kSocs;
}

int64_t Soc::usableUbBytes() const {
  const int64_t compiled = runsAscendC ? ascendCUbBytes(architecture) : 0;
  return compiled > 0 ? std::min(ubBytes, compiled) : ubBytes;
}

bool isPlatformFile(std::string_view address) {
  return address.find('/') != std::string_view::npos || lowerCase(address).ends_with(".ini");
}

Result<Soc> findSoc(std::string_view address) {
  if (isPlatformFile(address)) {
    auto soc = parsePlatformFile(TS_TRY(readTextFile(address)));
    if (!soc) return failIn(address, soc.error());
    soc->file = std::filesystem::absolute(address).lexically_normal();
    return soc;
  }
  std::vector<std::string> names;
  for (const Soc& soc : knownSocs()) {
    if (equalsIgnoringCase(soc.name, trim(address))) return soc;
    names.push_back(soc.name);
  }
  if (const Message hint = suggestionFor(address, names); !hint.empty()) {
    return fail(Errc::UnknownSoc, "no SoC is named '{}'{}", address, hint);
  }
  return fail(Errc::UnknownSoc,
              "no SoC is named '{}'; `tilescope socs` lists them, or give a platform .ini file",
              address);
}

}  // namespace tilescope
