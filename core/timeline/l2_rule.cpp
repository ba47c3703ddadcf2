#include "timeline/l2_rule.h"

#include <algorithm>

namespace tilescope::timeline {
namespace {

/// The size of the tensors that some copy takes through L2.
int64_t footprintOf(const Record& record, const LaunchRecord& launch) {
  std::vector<bool> isCached(record.tensorBytes.size());
  const Program* last = nullptr;
  for (const LaunchRecord::Block& block : launch.blocks()) {
    const Program& program = launch.programOf(block);
    if (std::exchange(last, &program) == &program) continue;
    for (const Call& call : program.calls) {
      if (call.isCopy() && !call.bypassesL2) isCached[call.tensor] = true;
    }
  }
  int64_t bytes = 0;
  for (size_t tensor = 0; tensor < isCached.size(); ++tensor)
    bytes += isCached[tensor] ? record.tensorBytes[tensor] : 0;
  return bytes;
}

}  // namespace

L2Rule::L2Rule(const Record& record, const LaunchRecord& launch, const PipeModel& model,
               bool isCold)
    : launch_(launch),
      ownBytes_(model.l2Bytes / std::clamp(std::ssize(launch.blocks()), int64_t{1}, model.cores)) {
  const int64_t footprint = footprintOf(record, launch);
  isResident_ = !isCold && footprint <= model.l2Bytes;
  const double kept = model.keep * static_cast<double>(model.l2Bytes) /
                      static_cast<double>(std::max<int64_t>(footprint, 1));
  spilledShare_ = isCold ? std::max(0.0, 1 - kept) : isResident_ ? 0 : 1;
  if (launch.blocks().size() < 2) return;
  for (const auto& [address, call] : addressesOf(launch.blocks().front()))
    shared_.push_back(address);
  for (size_t block = 1; block < launch.blocks().size() && !shared_.empty(); ++block) {
    const auto own = addressesOf(launch.blocks()[block]);
    std::erase_if(shared_, [&](Address address) {
      return !std::ranges::binary_search(own, address, {}, &std::pair<Address, int32_t>::first);
    });
  }
}

std::vector<std::pair<L2Rule::Address, int32_t>> L2Rule::addressesOf(
    const LaunchRecord::Block& block) const {
  const std::vector<Call>& calls = launch_.programOf(block).calls;
  // Each tensor is mostly read in order, and then nothing need be sorted.
  std::vector<std::vector<std::pair<Address, int32_t>>> byTensor;
  for (int32_t i = 0; i < std::ssize(calls); ++i) {
    if (calls[i].kind != Call::Kind::CopyIn) continue;
    if (calls[i].tensor >= std::ssize(byTensor)) byTensor.resize(calls[i].tensor + 1);
    byTensor[calls[i].tensor].emplace_back(
        (static_cast<Address>(calls[i].tensor) << 48) + block.offsetOf(calls[i]), i);
  }
  std::vector<std::pair<Address, int32_t>> all;
  for (auto& addresses : byTensor) {
    if (!std::ranges::is_sorted(addresses)) std::ranges::sort(addresses);
    all.insert(all.end(), addresses.begin(), addresses.end());
  }
  return all;
}

std::vector<L2Rule::Read> L2Rule::readsOf(const LaunchRecord::Block& block) {
  const std::vector<Call>& calls = launch_.programOf(block).calls;
  std::vector<int64_t> bytesBefore(calls.size() + 1);
  for (size_t i = 0; i < calls.size(); ++i)
    bytesBefore[i + 1] = bytesBefore[i] + calls[i].count * calls[i].rowBytes;
  std::vector<Read> reads(calls.size());
  const auto addresses = addressesOf(block);
  const size_t seenBefore = seen_.size();
  for (size_t i = 0; i < addresses.size(); ++i) {
    const auto [address, call] = addresses[i];
    const bool isAgain = i > 0 && addresses[i - 1].first == address;
    const bool isKept =
        isAgain && bytesBefore[call] - bytesBefore[addresses[i - 1].second] <= ownBytes_;
    const bool isSeen = std::binary_search(seen_.begin(), seen_.begin() + seenBefore, address);
    if (launch_.isOnCubeCores() && !isSeen && !isAgain) seen_.push_back(address);
    reads[call].isShared = std::ranges::binary_search(shared_, address);
    reads[call].hits =
        !calls[call].bypassesL2 && (isResident_ || reads[call].isShared || isKept || isSeen);
  }
  std::inplace_merge(seen_.begin(), seen_.begin() + seenBefore, seen_.end());
  return reads;
}

}  // namespace tilescope::timeline
