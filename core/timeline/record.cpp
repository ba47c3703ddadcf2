#include "timeline/record.h"

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"

namespace tilescope::timeline {
namespace {

/// What must be added to the offsets of `known` to give `other`; nothing if they differ otherwise.
std::optional<std::vector<int64_t>> shiftsBetween(const Program& known, const Program& other) {
  if (known.calls.size() != other.calls.size() || known.waits != other.waits) return std::nullopt;
  std::vector<int64_t> shifts;
  std::vector<bool> isSet;
  for (size_t i = 0; i < known.calls.size(); ++i) {
    Call shifted = known.calls[i];
    if (shifted.isCopy()) {
      const auto tensor = static_cast<size_t>(shifted.tensor);
      shifts.resize(std::max(shifts.size(), tensor + 1));
      isSet.resize(shifts.size());
      if (!isSet[tensor]) shifts[tensor] = other.calls[i].offset - shifted.offset;
      isSet[tensor] = true;
      shifted.offset += shifts[tensor];
    }
    if (shifted != other.calls[i]) return std::nullopt;
  }
  return shifts;
}

}  // namespace

int32_t Program::add(Call call, std::span<const int32_t> waitsFor) {
  call.firstWait = static_cast<int32_t>(waits.size());
  call.waitCount = static_cast<uint8_t>(waitsFor.size());
  waits.insert(waits.end(), waitsFor.begin(), waitsFor.end());
  calls.push_back(call);
  return static_cast<int32_t>(calls.size()) - 1;
}

void LaunchRecord::set(int64_t block, Program program) {
  if (auto shifts = programs_.empty() ? std::nullopt : shiftsBetween(programs_.back(), program)) {
    blocks_[block].shifts = std::move(*shifts);
  } else {
    storedCalls_ += std::ssize(program.calls);
    programs_.push_back(std::move(program));
  }
  blocks_[block].program = static_cast<int32_t>(programs_.size()) - 1;
}

const Program& LaunchRecord::programOf(const Block& block) const {
  static const Program kNothing;
  return block.program >= 0 ? programs_[block.program] : kNothing;
}

void Record::addClearing(int32_t tensor, int64_t cores) {
  constexpr int64_t kLeastShare = 64 << 10;
  const int64_t bytes = tensorBytes[tensor];
  if (bytes == 0) return;
  const int64_t share = std::max(kLeastShare, alignUp(ceilDiv(bytes, cores), 512));
  sites.push_back({"clear"});
  LaunchRecord& launch = launches.emplace_back(ceilDiv(bytes, share), false);
  for (int64_t offset = 0; offset < bytes; offset += share) {
    launch.set(offset / share, {{{.kind = Call::Kind::CopyOut,
                                  .pipe = Pipe::Mte3,
                                  .site = static_cast<int32_t>(sites.size()) - 1,
                                  .tensor = tensor,
                                  .count = 1,
                                  .rowBytes = std::min(share, bytes - offset),
                                  .offset = offset}}});
  }
}

uint8_t countConflictCycles(std::span<const std::optional<int64_t>> sources,
                            std::span<const int64_t> blockStrides) {
  constexpr int64_t kGroups = 16;
  int64_t cycles = 1;
  // A repeat spans half of the groups, so two sources avoid each other only in opposite halves.
  if (sources.size() == 2 &&
      !(sources[0] && sources[1] && std::abs(*sources[0] - *sources[1]) % 512 == 256))
    cycles = 2;
  for (const int64_t stride : blockStrides) {
    if (stride != 0) cycles = std::max(cycles, std::gcd(stride, kGroups) / 2);
  }
  return static_cast<uint8_t>(cycles);
}

}  // namespace tilescope::timeline
