#include "partition/link_table.h"

#include <algorithm>

namespace tilescope {
namespace {

constexpr int32_t kHubDegree = 12;

uint64_t pairKey(int32_t from, int32_t to) {
  return static_cast<uint64_t>(from) << 32 | static_cast<uint32_t>(to);
}

}  // namespace

void LinkTable::link(Slot from, Slot to) {
  if (find(from, kOuts, to) >= 0) return;
  const auto id = static_cast<LinkId>(links_.size());
  links_.push_back({.holder = {to, from}});
  for (const Side side : {kIns, kOuts}) {
    setKey(id, side, ++back_);
    attach(id, side, links_[id].holder[side]);
  }
}

LinkTable::Slot LinkTable::absorb(Slot a, Slot b) {
  for (const Side side : {kIns, kOuts}) {
    if (const LinkId between = find(a, side, b); between >= 0) remove(between);
  }
  const bool keepsA = degree(a, kIns) + degree(a, kOuts) >= degree(b, kIns) + degree(b, kOuts);
  const Slot kept = keepsA ? a : b;
  if (!keepsA) slots_[b].renamedAt = ++back_;
  for (const Side side : {kIns, kOuts}) {
    const Side far = opposite(side);
    ordered(keepsA ? b : a, side, moving_);
    if (!keepsA) std::ranges::reverse(moving_);
    for (const LinkId moved : moving_) {
      // Of two links to one neighbour, A's stays.
      const LinkId twin = find(kept, side, holder(moved, far));
      if (twin >= 0) remove(keepsA ? moved : twin);
      if (twin >= 0 && keepsA) continue;
      setKey(moved, far, keepsA ? ++back_ : key(moved, far));
      setKey(moved, side, keepsA ? ++back_ : --front_);
      detach(moved, side);
      attach(moved, side, kept);
    }
  }
  return kept;
}

int32_t LinkTable::key(LinkId link, Side side) const {
  const int32_t renamedAt = slots_[holder(link, opposite(side))].renamedAt;
  return renamedAt > links_[link].keyedAt[side] ? renamedAt : links_[link].key[side];
}

void LinkTable::ordered(Slot slot, Side side, std::vector<LinkId>& links) const {
  links.clear();
  forEach(slot, side, [&](LinkId link) {
    links.push_back(link);
    return true;
  });
  std::ranges::sort(links, {}, [&](LinkId link) { return key(link, side); });
}

LinkTable::LinkId LinkTable::find(Slot slot, Side side, Slot neighbour) const {
  const Side far = opposite(side);
  if (slots_[slot].isHub[side] && slots_[neighbour].isHub[far]) {
    const auto entry =
        betweenHubs_.find(side == kOuts ? pairKey(slot, neighbour) : pairKey(neighbour, slot));
    const bool isCurrent = entry != betweenHubs_.end() && holder(entry->second, side) == slot &&
                           holder(entry->second, far) == neighbour;
    return isCurrent ? entry->second : -1;
  }
  if (degree(slot, side) > degree(neighbour, far)) return find(neighbour, far, slot);
  LinkId found = -1;
  forEach(slot, side, [&](LinkId link) {
    if (holder(link, far) == neighbour) found = link;
    return found < 0;
  });
  return found;
}

void LinkTable::attach(LinkId link, Side side, Slot slot) {
  SlotState& state = slots_[slot];
  links_[link].holder[side] = slot;
  links_[link].previous[side] = -1;
  links_[link].next[side] = state.first[side];
  if (state.first[side] >= 0) links_[state.first[side]].previous[side] = link;
  state.first[side] = link;
  if (++state.degree[side] < kHubDegree || state.isHub[side]) return indexIfBetweenHubs(link);
  state.isHub[side] = true;
  forEach(slot, side, [&](LinkId each) {
    indexIfBetweenHubs(each);
    return true;
  });
}

void LinkTable::detach(LinkId link, Side side) {
  const LinkId previous = links_[link].previous[side];
  const LinkId next = links_[link].next[side];
  SlotState& state = slots_[holder(link, side)];
  (previous >= 0 ? links_[previous].next[side] : state.first[side]) = next;
  if (next >= 0) links_[next].previous[side] = previous;
  --state.degree[side];
}

void LinkTable::remove(LinkId link) {
  detach(link, kIns);
  detach(link, kOuts);
  links_[link].holder = {-1, -1};
}

void LinkTable::setKey(LinkId link, Side side, int32_t key) {
  links_[link].key[side] = key;
  links_[link].keyedAt[side] = back_;
}

void LinkTable::indexIfBetweenHubs(LinkId link) {
  const Slot from = holder(link, kOuts);
  const Slot to = holder(link, kIns);
  if (slots_[from].isHub[kOuts] && slots_[to].isHub[kIns]) betweenHubs_[pairKey(from, to)] = link;
}

}  // namespace tilescope
