#include "ascend_emu/grid.h"

#include <algorithm>

#include "ascend_emu/core.h"

namespace tilescope::emu {
namespace {

template <size_t>
using Address = uint8_t*;

template <size_t... kIndices>
void callWith(void* entry, std::span<void* const> arguments,
              std::index_sequence<kIndices...> /*all*/) {
  reinterpret_cast<void (*)(Address<kIndices>...)>(entry)(
      static_cast<uint8_t*>(arguments[kIndices])...);
}

template <size_t kCount = 1>
void callEntry(void* entry, std::span<void* const> arguments) {
  if (arguments.size() == kCount)
    return callWith(entry, arguments, std::make_index_sequence<kCount>());
  if constexpr (kCount < kMostParameters) callEntry<kCount + 1>(entry, arguments);
}

}  // namespace

Grid::Grid(const Program& program, const LaunchShape& shape, std::span<void* const> arguments,
           GlobalMemory& memory, Report& report)
    : program_(program),
      shape_(shape),
      arguments_(arguments),
      memory_(memory),
      report_(report),
      turns_(shape.blocks, [this] { runBlock(turns_.current()); }) {}

void Grid::run() {
  memory_.forgetWrites();
  turns_.run();
  memory_.checkMargins();
}

void Grid::runBlock(int64_t block) {
  Core core(*this, block);
  try {
    program_.attach(&core);
    callEntry(program_.entry, arguments_);
    core.finish();
    ++progress_;
  } catch (const Finding& finding) {
    if (faultyBlock_ < 0) {
      faultyBlock_ = block;
      core.stopAt(finding);
    }
    throw;
  }
}

void Grid::synchronise(Machine& core, int64_t blocks, Where where) {
  if (blocks < 1 || blocks > shape_.blocks || blocks > shape_.cores) {
    throw Finding{
        Finding::Kind::MissedBarrier,
        where,
        {"SyncAll would wait for ever for {} blocks, since the launch has {} and the chip "
         "runs {} at once",
         blocks, shape_.blocks, shape_.cores}};
  }
  std::vector<int64_t>& arrivals = arrivals_[blocks];
  arrivals.resize(shape_.blocks);
  const int64_t round = ++arrivals[core.blockIndex()];
  const auto firstAbsent = [&] {
    return std::find_if(arrivals.begin(), arrivals.begin() + blocks,
                        [&](int64_t count) { return count < round; }) -
           arrivals.begin();
  };
  ++progress_;
  if (firstAbsent() == blocks) memory_.forgetWrites();
  while (firstAbsent() < blocks) {
    const int64_t before = progress_;
    // Also as another core's finding unwinds this one, whose destructors still make calls.
    const auto attach = [this](Machine* own) { program_.attach(own); };
    const std::unique_ptr<Machine, decltype(attach)> resumed(&core, attach);
    turns_.yield();
    if (progress_ != before) continue;
    throw Finding{
        Finding::Kind::MissedBarrier,
        where,
        {"core {} never comes to this SyncAll, so it would wait for ever; every core must "
         "call it equally often",
         firstAbsent()}};
  }
}

}  // namespace tilescope::emu
