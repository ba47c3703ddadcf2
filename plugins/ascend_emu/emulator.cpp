#include "ascend_emu/emulator.h"

#include <utility>

#include "ascend_emu/core.h"
#include "soc/soc.h"

namespace tilescope::emu {
namespace {

constexpr size_t kMostParameters = 32;
constexpr int64_t kMostBlocks = 65535;

Message nameOf(Finding::Kind kind) {
  switch (kind) {
    case Finding::Kind::UbOverflow: return "UB overflow";
    case Finding::Kind::Misalignment: return "misalignment";
    case Finding::Kind::OutOfBounds: return "out of bounds";
    case Finding::Kind::UnsupportedType: return "unsupported type";
    case Finding::Kind::BadArgument: return "bad argument";
    case Finding::Kind::QueueMisuse: return "queue misuse";
    case Finding::Kind::MissingFlag: return "missing flag";
    case Finding::Kind::UnmatchedFlag: return "unmatched flag";
    case Finding::Kind::CoresOverlap: break;
  }
  return "cores overlap";
}

template <size_t>
using Address = uint8_t*;

template <size_t... kIndices>
void callWith(void* entry, std::span<void* const> arguments,
              std::index_sequence<kIndices...> /*all*/) {
  reinterpret_cast<void (*)(Address<kIndices>...)>(entry)(
      static_cast<uint8_t*>(arguments[kIndices])...);
}

template <size_t kCount = 1>
void call(void* entry, std::span<void* const> arguments) {
  if (arguments.size() == kCount)
    return callWith(entry, arguments, std::make_index_sequence<kCount>());
  if constexpr (kCount < kMostParameters) call<kCount + 1>(entry, arguments);
}

}  // namespace

Result<Program> Program::find(const Library& library, const char* entry) {
  Program program{.entry = library.find(entry)};
  if (program.entry == nullptr) {
    return fail(Errc::NoSymbol, "the kernel has no extern \"C\" __global__ function named {}",
                entry);
  }
  TS_TRY(library.bind("ts_emu_attach", program.attach));
  return program;
}

Status launch(const Program& program, const LaunchShape& shape, std::span<void* const> arguments,
              GlobalMemory& memory, std::vector<TsCoreCounts>& counts) {
  if (arguments.empty() || arguments.size() > kMostParameters || shape.blocks < 1 ||
      shape.blocks > kMostBlocks) {
    return fail(Errc::Unsupported, "the emulator launches 1 to {} blocks with 1 to {} parameters",
                kMostBlocks, kMostParameters);
  }
  std::vector<std::byte> ub(ascendCUbBytes(shape.architecture));
  counts.resize(std::max<size_t>(counts.size(), shape.blocks));
  int64_t block = 0;
  try {
    for (; block < shape.blocks; ++block) {
      Core core(shape, block, ub, memory, counts[block]);
      program.attach(&core);
      call(program.entry, arguments);
      core.finish();
    }
    memory.checkWrites();
  } catch (const Finding& finding) {
    memory.forgetWrites();
    return fail(finding.kind == Finding::Kind::UnmatchedFlag ? Errc::Hang : Errc::Finding,
                "{}: {}: {}{}", placeText(finding.where), nameOf(finding.kind), finding.detail,
                block < shape.blocks ? Message(" (core {})", block) : Message());
  }
  return {};
}

std::vector<std::string> flagsFor(int64_t architecture, const std::filesystem::path& headers) {
  return {"-std=c++17",
          "-O1",
          "-fno-strict-aliasing",
          "-ffp-contract=off",
          "-D__NPU_ARCH__=" + std::to_string(architecture),
          "-isystem",
          headers};
}

}  // namespace tilescope::emu
