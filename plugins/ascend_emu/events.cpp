#include "ascend_emu/events.h"

#include <bit>

namespace tilescope::emu {
namespace {

constexpr int kEventIds = 8;

void checkEvent(Pipe from, Pipe to, int id, Where where) {
  if (from >= kPipes || to >= kPipes)
    throw Finding{Finding::Kind::BadArgument, where, "a flag is between two single pipes"};
  if (id >= 0 && id < kEventIds) return;
  throw Finding{
      Finding::Kind::BadArgument, where, {"{} is no event ID; take one from FetchEventID", id}};
}

}  // namespace

void Events::set(Pipe from, Pipe to, int id, Where where) {
  checkEvent(from, to, id, where);
  if ((taken_[from][to].byQueues >> id & 1) != 0 && !warnings_.has(where)) {
    warnings_.add(where, {"a queue has set ID {} of {} too, so take the ID from FetchEventID", id,
                          eventName(from, to)});
  }
  const auto [flag, isNew] = flags_.try_emplace({from, to, id}, hazards_.signal(from), where);
  if (isNew) return;
  throw Finding{Finding::Kind::UnmatchedFlag,
                where,
                {"{} is still set from {}; put WaitFlag between them, or take another ID from "
                 "AllocEventID",
                 eventName(from, to), placeText(flag->second.second)}};
}

void Events::wait(Pipe from, Pipe to, int id, Where where) {
  checkEvent(from, to, id, where);
  const auto flag = flags_.extract({from, to, id});
  if (!flag) {
    throw Finding{Finding::Kind::UnmatchedFlag,
                  where,
                  {"nothing has set {}, so this would wait for ever; call SetFlag with ID {} first",
                   eventName(from, to), id}};
  }
  hazards_.await(to, flag.mapped().first);
}

int Events::findId(Pipe from, Pipe to, bool takes, Where where) {
  Ids& ids = taken_[from][to];
  const int id = std::countr_one<uint8_t>(ids.byKernel | ids.byQueues);
  if (id == kEventIds) {
    throw Finding{Finding::Kind::QueueMisuse,
                  where,
                  {"all {} IDs of {} are taken; call ReleaseEventID, or a queue's FreeAllEvent",
                   kEventIds, eventName(from, to)}};
  }
  if (takes) ids.byKernel |= 1 << id;
  return id;
}

void Events::releaseId(Pipe from, Pipe to, int id, Where where) {
  checkEvent(from, to, id, where);
  taken_[from][to].byKernel &= ~(1 << id);
}

Events::Pending Events::setForQueue(Pipe from, Pipe to, Where where) {
  Ids& ids = taken_[from][to];
  const int id = std::countr_one<uint8_t>(ids.byKernel | ids.byQueues);
  if (id == kEventIds && !warnings_.has(where)) {
    warnings_.add(where, {"the queues need more than the {} IDs of {}, so use fewer buffers",
                          kEventIds, eventName(from, to)});
  }
  ids.byQueues |= static_cast<uint8_t>(1 << id);
  return {from, to, id, hazards_.signal(from)};
}

void Events::waitForQueue(const Pending& flag) noexcept {
  taken_[flag.from][flag.to].byQueues &= ~(1 << flag.id);
  hazards_.await(flag.to, flag.clock);
}

void Events::checkAllCleared() const {
  if (flags_.empty()) return;
  const auto& [event, setting] = *flags_.begin();
  throw Finding{Finding::Kind::UnmatchedFlag,
                setting.second,
                {"nothing waits for this {}, which can hang the next kernel; add a WaitFlag",
                 eventName(std::get<0>(event), std::get<1>(event))}};
}

}  // namespace tilescope::emu
