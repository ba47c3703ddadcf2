#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tilescope {

// CANN's NpuArch of the chips that can compile our Ascend C kernels.
inline constexpr int64_t kArchitecture910B = 2201;
inline constexpr int64_t kArchitecture950 = 3510;

/// A chip's cores are of two kinds, which share only global memory.
enum class CoreKind : uint8_t { Vector, Cube };

/// The memories of one core. A vector core has UB, and a cube core the others.
enum class Memory : uint8_t { Ub, L1, L0A, L0B, L0C, BiasTable };

/// "L0A".
Message nameOf(Memory memory);

/// What CANN keeps of L1 for kernels that use both kinds of core.
inline constexpr int64_t kReservedL1Bytes = 256;
inline constexpr int64_t kBiasTableBytes = 1024;

/// The chip that a tiling is planned for.
struct Soc {
  enum class Kind : uint8_t { Ascend, Host, Gpu };
  struct CubeUnit {
    int64_t cores = 0;
    int64_t l1Bytes = 0, l0aBytes = 0, l0bBytes = 0, l0cBytes = 0;
  };

  std::string name;
  std::string family;
  Kind kind = Kind::Ascend;
  int64_t architecture = 0;  ///< CANN's NpuArch; 0 if there is none.
  int64_t cores = 0;         ///< Cores that run vector kernels.
  int64_t ubBytes = 0;       ///< The unified buffer of one core, less CANN's reserve.
  int64_t ubBlockBytes = 32;
  bool hasSimtBincount = false;
  /// The cores' clock, and the cache that they share; 0 if unknown.
  int64_t mhz = 0, l2Bytes = 0;
  CubeUnit cube;
  /// The platform file that it was read from, if any.
  std::filesystem::path file;
  /// The Plan is for our Ascend C kernels, which have less UB and need buffers of their own.
  bool runsAscendC = false;
  /// Multiplies what a Plan may use, to find out how large one would be that does not fit.
  int64_t stretch = 1;

  /// What a Plan must fit in. CANN's formulas use `ubBytes` regardless.
  int64_t usableUbBytes() const;
  int64_t usableBytes(Memory memory) const;
  int64_t coresOf(CoreKind coreKind) const {
    return coreKind == CoreKind::Cube ? cube.cores : cores;
  }
  /// What `findSoc` finds it by.
  std::string address() const { return file.empty() ? name : file.string(); }
};

inline constexpr std::string_view kDefaultSoc = "Ascend950PR_9599";
/// What the emulator runs unless it is told otherwise: the chip whose calls it has in full.
inline constexpr std::string_view kEmulatedSoc = "Ascend910B1";
/// What work for the cube unit is planned for, and whole graphs are estimated on.
inline constexpr std::string_view kCubeSoc = "Ascend910B3";

/// The Ascend chips of resources/socs.json, then `host`: this machine, with a core's L2 cache as
/// UB.
const std::vector<Soc>& knownSocs();

/// A known SoC's name in any letter case, or the path of a CANN platform file.
Result<Soc> findSoc(std::string_view address);

/// Whether `findSoc` takes this for a path.
bool isPlatformFile(std::string_view address);

/// The UB that any compiled Ascend C kernel may allocate; 0 for a chip that cannot compile one.
constexpr int64_t ascendCUbBytes(int64_t architecture) {
  return architecture == kArchitecture910B  ? 184 << 10
         : architecture == kArchitecture950 ? 248 << 10
                                            : 0;
}

/// On a 910B, a kernel that calls no `Select` may also take the 8 KiB of scratch at the top.
constexpr int64_t wholeUbBytes(int64_t architecture) {
  return architecture == kArchitecture910B ? 192 << 10 : ascendCUbBytes(architecture);
}

}  // namespace tilescope
