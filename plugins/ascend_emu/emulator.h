#pragma once

#include <span>

#include "ascend_emu/global_memory.h"
#include "ascend_emu/printer.h"
#include "ascend_emu/recorder.h"
#include "base/backend_abi.h"
#include "common/library.h"

namespace tilescope::emu {

inline constexpr size_t kMostParameters = 64;
/// The vector cores of the largest 910B.
inline constexpr int64_t kUsualCores = 48;

/// An entry point of a kernel that was compiled against the emulator's headers.
struct Program {
  void (*attach)(Machine*) = nullptr;
  void* entry = nullptr;
  KernelKind kind = KernelKind::Vector;

  int64_t coresPerBlock() const { return kind == KernelKind::Mixed ? 2 : 1; }

  static Result<Program> find(const Library& library, const char* entry);
};

struct LaunchShape {
  int64_t architecture;
  int64_t blocks;
  /// The UB that the launch declares, which a kernel with SIMT code must keep within.
  int64_t declaredUbBytes;
  /// How many blocks the chip runs at once.
  int64_t cores = kUsualCores;
};

/// What launches tell besides their verdicts. Each adds to it.
struct Report {
  std::vector<TsCoreCounts> counts;
  Warnings warnings;
  Printer printer;
  /// Calls are recorded only if there is one.
  std::optional<Recording> recording;
};

/// An error is the first finding. Its code is `Hang` if a chip would hang on it, `Unsupported` if
/// the emulator lacks something, and else `Finding`.
Status launch(const Program& program, LaunchShape shape, std::span<void* const> arguments,
              GlobalMemory& memory, Report& report);

/// The compiler's flags for a kernel, given the folder that has the emulator's folders of headers.
std::vector<std::string> flagsFor(int64_t architecture, const std::filesystem::path& home);

}  // namespace tilescope::emu
