#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tilescope {

/// The links between clusters, with GE's order of each cluster's two lists.
///
/// When A absorbs B, GE appends B's neighbours to A's lists, and A to theirs. Done as written,
/// that is quadratic, since a growing cluster is absorbed again by each next node. Here the
/// cluster with more links keeps its *slot*, and only the other's links move. Order lives in keys:
/// a moved link gets new ones, and the links that stay get theirs from their slot's `renamedAt`.
class LinkTable {
 public:
  using Slot = int32_t;
  using LinkId = int32_t;
  /// A link is in the `kOuts` of its source and in the `kIns` of its target.
  enum Side : uint8_t { kIns, kOuts };

  static constexpr Side opposite(Side side) { return side == kIns ? kOuts : kIns; }

  LinkTable(size_t slots, size_t mostLinks) : slots_(slots) { links_.reserve(mostLinks); }

  /// Appends to both lists, unless the link exists.
  void link(Slot from, Slot to);

  /// Returns the slot that holds the links of both.
  Slot absorb(Slot a, Slot b);

  int32_t degree(Slot slot, Side side) const { return slots_[slot].degree[side]; }
  /// The slot that has the link in its `side` list.
  Slot holder(LinkId link, Side side) const { return links_[link].holder[side]; }
  /// Where the link stands in its holder's `side` list; lower comes first.
  int32_t key(LinkId link, Side side) const;

  /// In no particular order; stops, and returns false, once `visit` does.
  template <typename Visit>
  bool forEach(Slot slot, Side side, const Visit& visit) const {
    for (LinkId at = slots_[slot].first[side]; at >= 0; at = links_[at].next[side]) {
      if (!visit(at)) return false;
    }
    return true;
  }

  /// In GE's order.
  void ordered(Slot slot, Side side, std::vector<LinkId>& links) const;

 private:
  struct Link {
    std::array<Slot, 2> holder;
    std::array<LinkId, 2> next, previous;
    std::array<int32_t, 2> key, keyedAt;
  };
  struct SlotState {
    std::array<LinkId, 2> first = {-1, -1};
    std::array<int32_t, 2> degree = {0, 0};
    std::array<bool, 2> isHub = {false, false};
    /// When its cluster was last absorbed, which sent it to the back of every neighbour's list.
    int32_t renamedAt = -1;
  };

  /// Negative if there is none.
  LinkId find(Slot slot, Side side, Slot neighbour) const;
  void attach(LinkId link, Side side, Slot slot);
  void detach(LinkId link, Side side);
  void remove(LinkId link);
  void setKey(LinkId link, Side side, int32_t key);
  void indexIfBetweenHubs(LinkId link);

  std::vector<SlotState> slots_;
  std::vector<Link> links_;
  /// Links whose ends both have lists too long to scan. Entries may be stale.
  std::unordered_map<uint64_t, LinkId> betweenHubs_;
  int32_t back_ = 0;
  int32_t front_ = 0;
  std::vector<LinkId> moving_;
};

}  // namespace tilescope
