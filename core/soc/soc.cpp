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
    const Json& cube = row.at("cube");
    socs.push_back({.name = row.at("name"),
                    .family = row.at("family"),
                    .architecture = row.at("npu_arch"),
                    .cores = row.at("usable_cores"),
                    .ubBytes = row.at("usable_ub_bytes"),
                    .ubBlockBytes = row.at("ub_block_bytes"),
                    .hasSimtBincount = row.at("simt_bincount"),
                    .mhz = row.at("mhz"),
                    .l2Bytes = row.at("l2_bytes"),
                    .cube = {cube.at("cores"), cube.at("l1_bytes"), cube.at("l0a_bytes"),
                             cube.at("l0b_bytes"), cube.at("l0c_bytes")}});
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
  return stretch * (compiled > 0 ? std::min(ubBytes, compiled) : ubBytes);
}

int64_t Soc::usableBytes(Memory memory) const {
  switch (memory) {
    case Memory::L1: return stretch * (cube.l1Bytes - kReservedL1Bytes);
    case Memory::L0A: return stretch * cube.l0aBytes;
    case Memory::L0B: return stretch * cube.l0bBytes;
    case Memory::L0C: return stretch * cube.l0cBytes;
    case Memory::BiasTable: return stretch * kBiasTableBytes;
    case Memory::Ub: break;
  }
  return usableUbBytes();
}

Message nameOf(Memory memory) {
  constexpr std::array kNames = {"UB", "L1", "L0A", "L0B", "L0C"};
  return memory == Memory::BiasTable ? Message("the bias table")
                                     : Message::verbatim(kNames[static_cast<size_t>(memory)]);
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
