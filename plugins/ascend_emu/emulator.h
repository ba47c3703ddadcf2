#pragma once

#include <span>

#include "ascend_emu/global_memory.h"
#include "base/backend_abi.h"
#include "common/library.h"

namespace tilescope::emu {

/// An entry point of a kernel that was compiled against the emulator's headers.
struct Program {
  void (*attach)(Machine*) = nullptr;
  void* entry = nullptr;

  static Result<Program> find(const Library& library, const char* entry);
};

struct LaunchShape {
  int64_t architecture;
  int64_t blocks;
  /// The UB that the launch declares, which a kernel with SIMT code must keep within.
  int64_t declaredUbBytes;
};

/// Runs the blocks one after another, and adds what each did to `counts`. An error is the first
/// finding; its code is `hang` if a chip would hang on it, and else `finding`.
Status launch(const Program& program, const LaunchShape& shape, std::span<void* const> arguments,
              GlobalMemory& memory, std::vector<TsCoreCounts>& counts);

/// The compiler's flags for a kernel, given the folder of the emulator's headers.
std::vector<std::string> flagsFor(int64_t architecture, const std::filesystem::path& headers);

}  // namespace tilescope::emu
