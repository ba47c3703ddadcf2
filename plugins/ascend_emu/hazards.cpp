#include "ascend_emu/hazards.h"

#include <algorithm>
#include <bit>

#include "ascend_emu/spaces.h"

namespace tilescope::emu {
namespace {

/// The bytes of a block that lie between two addresses.
uint32_t bytesWithin(int64_t block, int64_t begin, int64_t end) {
  const int64_t first = std::max<int64_t>(begin - block * kBlockBytes, 0);
  const int64_t last = std::min(end - block * kBlockBytes, kBlockBytes);
  return static_cast<uint32_t>((uint64_t{1} << last) - (uint64_t{1} << first));
}

int64_t blocksUpTo(int64_t end) { return (end + kBlockBytes - 1) / kBlockBytes; }

}  // namespace

const char* nameOf(Pipe pipe) {
  constexpr std::array<const char*, kPipes> kNames = {"S", "V", "MTE2", "MTE3", "MTE1", "M", "FIX"};
  return kNames[pipe];
}

Message eventName(Pipe from, Pipe to) { return {"HardEvent::{}_{}", nameOf(from), nameOf(to)}; }

Message remedyFor(Pipe earlier, Pipe later) {
  if (earlier == later) return {"put PipeBarrier<PIPE_{}>() between them", nameOf(later)};
  Message flags("put a flag pair of {} between them, with SetFlag and WaitFlag",
                eventName(earlier, later));
  if (earlier == kScalar || later == kScalar || std::max(earlier, later) >= kMte1) return flags;
  const bool isForwards = earlier == kIn || (earlier == kVector && later == kOut);
  const char* queue = earlier != kVector && later != kVector ? "TQueBind<VECIN, VECOUT>"
                      : earlier == kIn || later == kIn       ? "TQue<VECIN>"
                                                             : "TQue<VECOUT>";
  return {"{}, or {} of a {}", flags, isForwards ? "EnQue and DeQue" : "FreeTensor and AllocTensor",
          queue};
}

void Hazards::issue(Pipe pipe, Site site) {
  pipe_ = pipe;
  site_ = site;
  ranges_.clear();
}

void Hazards::note(int64_t address, int64_t bytes, bool writes) {
  // A repeat usually continues each of the operands of the one before it.
  constexpr size_t kMostOperands = 4;
  for (size_t back = 1; back <= std::min(ranges_.size(), kMostOperands); ++back) {
    Range& range = ranges_[ranges_.size() - back];
    if (range.writes != writes || address < range.begin || address > range.end) continue;
    range.end = std::max(range.end, address + bytes);
    return;
  }
  ranges_.push_back({address, address + bytes, writes});
}

const Hazards::Access* Hazards::findConflict(const Range& range, Pipe other,
                                             const History& history) const {
  const int64_t end = std::min(blocksUpTo(range.end), std::ssize(history.blocks));
  for (int64_t block = range.begin / kBlockBytes; block < end; ++block) {
    const Access& earlier = history.blocks[block];
    if (!isOver(other, earlier.epoch, pipe_) &&
        (earlier.bytes & bytesWithin(block, range.begin, range.end)) != 0)
      return &earlier;
  }
  return nullptr;
}

void Hazards::report(bool writes, Pipe other, bool wrote, Site earlier) const {
  const std::vector<Access>& blocks = histories_[other][wrote ? 1 : 0].blocks;
  std::vector<uint32_t> shared(blocks.size());
  for (const Range& range : ranges_) {
    const int64_t end = range.writes == writes ? blocksUpTo(range.end) : 0;
    for (int64_t block = range.begin / kBlockBytes; block < std::min(end, std::ssize(blocks));
         ++block) {
      if (isOver(other, blocks[block].epoch, pipe_)) continue;
      shared[block] |= blocks[block].bytes & bytesWithin(block, range.begin, range.end);
    }
  }
  const auto first = std::ranges::find_if(shared, [](uint32_t bytes) { return bytes != 0; });
  int64_t count = 0;
  for (const uint32_t bytes : shared) count += std::popcount(bytes);
  const int64_t address = (first - shared.begin()) * kBlockBytes + std::countr_zero(*first);
  const Space space = spaceAt(address);
  throw Finding{Finding::Kind::MissingFlag,
                site_.where,
                {"{} {} {} that {} may still be {} at {}; {} and {} share {} B from address {}; {}",
                 nameOf(pipe_), writes ? "writes" : "reads", nameOf(space), nameOf(other),
                 wrote ? "writing" : "reading", placeText(earlier.where), site_.call, earlier.call,
                 count, address - startOf(space), remedyFor(other, pipe_)}};
}

bool Hazards::settle() {
  bool joinsProducts = false;
  for (int index = 0; index < kPipes; ++index) {
    const auto other = static_cast<Pipe>(index);
    // Only the scalar unit finishes one instruction before it starts the next.
    if (other == kScalar && pipe_ == kScalar) continue;
    const bool isInserted =
        hasAutoSync_ && (other == kScalar || pipe_ == kScalar ||
                         (other == pipe_ && (other == kVector || other == kCube)));
    for (const bool wrote : {true, false}) {
      const History& history = histories_[other][wrote ? 1 : 0];
      for (const Range& range : ranges_) {
        if (isOver(other, history.latest, pipe_)) break;
        const Access* earlier =
            wrote || range.writes ? findConflict(range, other, history) : nullptr;
        if (earlier == nullptr) continue;
        if (!isInserted) report(range.writes, other, wrote, earlier->site);
        joinsProducts |= other == kCube && pipe_ == kCube;
        order(other, pipe_);
      }
    }
  }
  for (const Range& range : ranges_) remember(range);
  ranges_.clear();
  return joinsProducts;
}

void Hazards::remember(const Range& range) {
  History& history = histories_[pipe_][range.writes ? 1 : 0];
  history.latest = epochs_[pipe_];
  const int64_t end = blocksUpTo(range.end);
  if (std::ssize(history.blocks) < end) history.blocks.resize(end);
  for (int64_t block = range.begin / kBlockBytes; block < end; ++block) {
    Access& access = history.blocks[block];
    // No flag can tell two accesses of one epoch apart.
    const uint32_t kept = access.epoch == history.latest ? access.bytes : 0;
    access = {history.latest, kept | bytesWithin(block, range.begin, range.end), site_};
  }
}

Hazards::Clock Hazards::signal(Pipe pipe) {
  Clock clock = known_[pipe];
  clock[pipe] = epochs_[pipe]++;
  return clock;
}

void Hazards::await(Pipe pipe, const Clock& clock) {
  for (int waiter = 0; waiter < kPipes; ++waiter) {
    // The scalar unit issues every pipe's work, so all later work waits with it.
    if (waiter != pipe && pipe != kScalar) continue;
    for (int other = 0; other < kPipes; ++other)
      known_[waiter][other] = std::max(known_[waiter][other], clock[other]);
  }
}

void Hazards::orderAll() {
  known_.fill(epochs_);
  for (uint32_t& epoch : epochs_) ++epoch;
}

}  // namespace tilescope::emu
