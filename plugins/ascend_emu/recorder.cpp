#include "ascend_emu/recorder.h"

#include <algorithm>

namespace tilescope::emu {
namespace {

using CallKind = timeline::Call::Kind;

timeline::Pipe modelledPipeOf(Pipe pipe) {
  using Modelled = timeline::Pipe;
  constexpr std::array<Modelled, kPipes> kModelled = {
      Modelled::Scalar, Modelled::Vector, Modelled::Mte2,   Modelled::Mte3,
      Modelled::Mte1,   Modelled::Cube,   Modelled::Fixpipe};
  return kModelled[pipe];
}

}  // namespace

void Recording::addBlock(int64_t block, timeline::Program program) {
  if (record_.isComplete) record_.launches.back().set(block, std::move(program));
}

bool Recording::hasRoomFor(size_t calls) {
  record_.isComplete &= record_.launches.back().storedCalls() + static_cast<int64_t>(calls) <
                        timeline::Record::kMostCalls;
  return record_.isComplete;
}

int32_t Recording::numberOf(Site site, Pipe pipe, const char* costName, int64_t elementBytes) {
  const auto [entry, isNew] = sites_.try_emplace(
      {site.where.line, site.where.file, site.call, costName, elementBytes, pipe},
      record_.sites.size());
  if (isNew) {
    record_.sites.push_back({site.call, site.where.file != nullptr ? site.where.file : "",
                             std::abs(site.where.line), costName != nullptr ? costName : "",
                             elementBytes});
  }
  return entry->second;
}

std::pair<int32_t, int64_t> Recording::locate(const GlobalMemory& memory, const void* address) {
  const auto [bytes, offset] = memory.locate(address);
  const std::byte* start = static_cast<const std::byte*>(address) - offset;
  const auto tensor = static_cast<int32_t>(std::ranges::find(tensors_, start) - tensors_.begin());
  if (tensor == std::ssize(tensors_)) {
    tensors_.push_back(start);
    record_.tensorBytes.push_back(bytes);
  }
  return {tensor, offset};
}

void Recorder::begin(Pipe pipe, Site site, int64_t elementBytes) {
  if (recording_ == nullptr) return;
  pipe_ = pipe;
  site_ = site;
  elementBytes_ = elementBytes;
  // A signal from now on covers this call, even one that the call gives itself.
  epochs_ = hazards_.epochs();
  pieces_.clear();
}

void Recorder::add(Pipe pipe, timeline::Call call, const char* costName) {
  call.pipe = modelledPipeOf(pipe);
  call.site = recording_->numberOf(site_, pipe, costName, elementBytes_);
  pieces_.push_back({pipe, call});
}

void Recorder::noteCopy(Pipe pipe, const std::byte* start, int64_t rows, int64_t rowBytes,
                        int64_t pitch, bool isAtomic) {
  if (!pipe_) return;
  const auto [tensor, offset] = recording_->locate(memory_, start);
  add(pipe,
      {.kind = pipe == kIn ? CallKind::CopyIn : CallKind::CopyOut,
       .isAtomic = isAtomic,
       .tensor = tensor,
       .count = rows,
       .rowBytes = rowBytes,
       .pitch = rows > 1 ? pitch : 0,
       .offset = offset},
      nullptr);
}

void Recorder::noteWork(Pipe pipe, int64_t repeats, const char* costName, uint8_t conflictCycles) {
  if (pipe_) add(pipe, {.conflictCycles = conflictCycles, .count = repeats}, costName);
}

void Recorder::noteOther(CallKind kind, int64_t count) {
  if (pipe_) add(*pipe_, {.kind = kind, .count = count}, nullptr);
}

void Recorder::bypassL2() {
  for (Piece& piece : pieces_) piece.call.bypassesL2 = piece.call.isCopy();
}

void Recorder::collectWaits(Pipe pipe) {
  for (int index = 0; index < kPipes; ++index) {
    const auto other = static_cast<Pipe>(index);
    size_t& awaited = awaited_[pipe][other];
    const size_t before = awaited;
    while (awaited < lasts_[other].size() &&
           hazards_.isOver(other, lasts_[other][awaited].epoch, pipe))
      ++awaited;
    if (awaited > before && other != pipe) waits_.push_back(lasts_[other][awaited - 1].call);
  }
}

void Recorder::end() {
  if (!std::exchange(pipe_, std::nullopt) || !recording_->hasRoomFor(program_.calls.size())) return;
  for (size_t i = 0; i < pieces_.size(); ++i) {
    auto [pipe, call] = pieces_[i];
    std::vector<Last>& lasts = lasts_[pipe];
    collectWaits(pipe);
    // The pieces of one call follow each other, whatever the call has signalled meanwhile.
    const bool isOwn = i > 0 && pieces_[i - 1].pipe == pipe;
    if (i > 0 && !isOwn) waits_.push_back(static_cast<int32_t>(program_.calls.size()) - 1);
    call.followsBarrier = !isOwn && !lasts.empty() && awaited_[pipe][pipe] == lasts.size();
    const Last last{epochs_[pipe], program_.add(call, waits_)};
    waits_.clear();
    const bool isAwaited = std::ranges::any_of(
        awaited_, [&, own = pipe](const auto& counts) { return counts[own] == lasts.size(); });
    if (!lasts.empty() && lasts.back().epoch == last.epoch && !isAwaited) lasts.pop_back();
    lasts.push_back(last);
  }
  pieces_.clear();
}

void Recorder::addScalarAccess(Site site) {
  if (recording_ == nullptr) return;
  collectWaits(kScalar);
  const std::vector<Last>& lasts = lasts_[kScalar];
  if (waits_.empty() && !lasts.empty() && lasts.back().call + 1 == std::ssize(program_.calls) &&
      lasts.back().epoch == hazards_.epochOf(kScalar) &&
      program_.calls.back().kind == CallKind::Work) {
    ++program_.calls.back().count;
    return;
  }
  begin(kScalar, site, 4);
  noteWork(kScalar, 1, "scalar");
  end();
  waits_.clear();
}

void Recorder::addFinding(Where where) {
  if (recording_ == nullptr) return;
  if (!pipe_) begin(kScalar, {"", where}, 4);
  site_.where = where;
  pieces_.clear();
  noteOther(CallKind::Finding, 0);
  end();
}

void Recorder::finish(int64_t block) {
  if (recording_ != nullptr) recording_->addBlock(block, std::move(program_));
}

}  // namespace tilescope::emu
