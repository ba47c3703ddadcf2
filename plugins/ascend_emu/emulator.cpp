#include "ascend_emu/emulator.h"

#include <set>

#include "ascend_emu/grid.h"
#include "base/hash.h"
#include "base/text.h"
#include "soc/soc.h"

namespace tilescope::emu {
namespace {

constexpr int64_t kMostBlocks = 65535;

Errc codeOf(Finding::Kind kind) {
  if (kind == Finding::Kind::NotEmulated) return Errc::Unsupported;
  const bool hangs = kind == Finding::Kind::UnmatchedFlag || kind == Finding::Kind::MissedBarrier;
  return hangs ? Errc::Hang : Errc::Finding;
}

std::string hashHeaders(const std::filesystem::path& folder) {
  std::set<std::string> hashes;
  std::error_code absent;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (file.path().extension() == ".h") hashes.insert(hashFile(file).value_or(""));
  }
  return hashOf(join(std::vector(hashes.begin(), hashes.end()), ""));
}

}  // namespace

Result<Program> Program::find(const Library& library, const char* entry) {
  Program program{.entry = library.find(entry)};
  if (program.entry == nullptr) {
    return fail(Errc::NoSymbol, "the kernel has no extern \"C\" __global__ function named {}",
                entry);
  }
  TS_TRY(library.bind("ts_emu_attach", program.attach));
  KernelKind (*kindOf)() = nullptr;
  TS_TRY(library.bind("ts_emu_kind", kindOf));
  program.kind = kindOf();
  return program;
}

Status launch(const Program& program, LaunchShape shape, std::span<void* const> arguments,
              GlobalMemory& memory, Report& report) {
  if (arguments.empty() || arguments.size() > kMostParameters || shape.blocks < 1 ||
      shape.blocks > kMostBlocks) {
    return fail(Errc::Unsupported, "the emulator launches 1 to {} blocks with 1 to {} parameters",
                kMostBlocks, kMostParameters);
  }
  if (program.kind != KernelKind::Vector && shape.architecture != kArchitecture910B)
    return fail(Errc::Unsupported, "the emulator has only the cube unit of the 910B; try --soc {}",
                kCubeSoc);
  shape.blocks *= program.coresPerBlock();
  report.counts.resize(std::max<size_t>(report.counts.size(), shape.blocks));
  if (report.recording)
    report.recording->startLaunch(shape.blocks, program.kind == KernelKind::Cube);
  Grid grid(program, shape, arguments, memory, report);
  try {
    grid.run();
  } catch (const Finding& finding) {
    return fail(codeOf(finding.kind), "{}{}", describe(finding),
                grid.faultyBlock() >= 0 ? Message(" (core {})", grid.faultyBlock()) : Message());
  }
  return {};
}

std::vector<std::string> flagsFor(int64_t architecture, const std::filesystem::path& home) {
  // Kernels are written for Clang's C++17, some of which GCC takes only as C++20, or permissively.
  return {"-std=c++20", "-fpermissive", "-Wno-narrowing", "-fno-builtin", "-fno-math-errno", "-O1",
          "-fno-strict-aliasing", "-ffp-contract=off",
          "-D__NPU_ARCH__=" + std::to_string(architecture),
          // Code in the cache fits only the headers that it was compiled against.
          "-DTS_HEADERS_HASH=" + hashHeaders(home / "include"), "-isystem", home / "include",
          "-isystem", home / "forwarding"};
}

}  // namespace tilescope::emu
