#include "ascend_emu/hazards.h"

#include <algorithm>

namespace tilescope::emu {
namespace {

constexpr std::array<const char*, kUnits> kNames = {"S", "V", "MTE2", "MTE3"};
constexpr int kEventIds = 8;

Message eventName(Unit from, Unit to) { return {"HardEvent::{}_{}", kNames[from], kNames[to]}; }

}  // namespace

void Hazards::issue(Unit unit, Where where) {
  unit_ = unit;
  where_ = where;
  // Only the scalar unit finishes one instruction before it starts the next.
  if (unit == kScalar) known_[unit][unit] = ticks_[unit];
  ++ticks_[unit];
}

void Hazards::checkAfter(Unit other, const Access& earlier, bool writes, bool wrote) const {
  if (earlier.tick <= known_[unit_][other] || (other == unit_ && earlier.tick == ticks_[unit_]))
    return;
  throw Finding{Finding::Kind::MissingFlag,
                where_,
                {"{} {} UB that {} may still be {} at {}; put {} between them", kNames[unit_],
                 writes ? Message("writes") : Message("reads"), kNames[other],
                 wrote ? Message("writing") : Message("reading"), placeText(earlier.where),
                 other == unit_ ? Message("PipeBarrier<PIPE_{}>()", kNames[unit_])
                                : Message("a flag pair of {}", eventName(other, unit_))}};
}

void Hazards::access(int64_t address, int64_t bytes, bool writes) {
  const auto end = static_cast<size_t>((address + bytes + kBlockBytes - 1) / kBlockBytes);
  if (blocks_.size() < end) blocks_.resize(end);
  const Access now{ticks_[unit_], where_};
  for (size_t block = address / kBlockBytes; block < end; ++block) {
    History& history = blocks_[block];
    checkAfter(history.writer, history.write, writes, true);
    if (!writes) {
      history.reads[unit_] = now;
      continue;
    }
    for (int other = 0; other < kUnits; ++other)
      checkAfter(static_cast<Unit>(other), history.reads[other], true, false);
    history.writer = unit_;
    history.write = now;
  }
}

Hazards::Clock Hazards::signal(Unit unit) const {
  Clock clock = known_[unit];
  clock[unit] = ticks_[unit];
  return clock;
}

void Hazards::await(Unit unit, const Clock& clock) {
  for (int other = 0; other < kUnits; ++other)
    known_[unit][other] = std::max(known_[unit][other], clock[other]);
}

void Hazards::barrier(Unit unit) {
  if (unit == kUnits) return known_.fill(ticks_);
  await(unit, signal(unit));
}

void Hazards::setFlag(Unit from, Unit to, int id, Where where) {
  if (id < 0 || id >= kEventIds) {
    throw Finding{
        Finding::Kind::BadArgument, where, {"{} is no event ID; take one from FetchEventID", id}};
  }
  const auto [flag, isNew] = flags_.try_emplace({from, to, id}, signal(from), where);
  if (isNew) return;
  throw Finding{Finding::Kind::UnmatchedFlag,
                where,
                {"{} is still set from {}", eventName(from, to), placeText(flag->second.second)}};
}

void Hazards::waitFlag(Unit from, Unit to, int id, Where where) {
  const auto flag = flags_.extract({from, to, id});
  if (!flag) {
    throw Finding{Finding::Kind::UnmatchedFlag,
                  where,
                  {"nothing has set {}, so this would wait for ever", eventName(from, to)}};
  }
  await(to, flag.mapped().first);
}

void Hazards::checkFlagsCleared() const {
  if (flags_.empty()) return;
  const auto& [event, setting] = *flags_.begin();
  throw Finding{Finding::Kind::UnmatchedFlag,
                setting.second,
                {"nothing waits for this {}, which can hang the next kernel",
                 eventName(std::get<0>(event), std::get<1>(event))}};
}

}  // namespace tilescope::emu
