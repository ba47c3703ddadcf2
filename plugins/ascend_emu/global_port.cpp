#include "ascend_emu/global_port.h"

#include <algorithm>

namespace tilescope::emu {
namespace {

constexpr int64_t kCacheLineBytes = 64;
// An older copy is long over, and remembering all would make each read slow.
constexpr size_t kMostCopiesInFlight = 32;

/// A copy is often rounded up to whole blocks, so the end of a row may be unused.
int64_t surelyUsed(int64_t bytes) { return std::max<int64_t>(bytes - kBlockBytes + 1, 1); }

bool overlaps(const GlobalRows& rows, const std::byte* start, int64_t bytes) {
  const int64_t offset = start - rows.start;
  const int64_t next = offset < rows.bytes ? 0 : (offset - rows.bytes) / rows.pitch + 1;
  return next < rows.count && next * rows.pitch < offset + bytes;
}

}  // namespace

void GlobalPort::noteRead(const GlobalRows& rows, Where where) {
  const int64_t past = memory_.checkRead(rows.start, rows.extent(), where);
  if (warnings_.has(where)) return;
  if (past > 0) {
    warnings_.add(where, {"this reads {} B past the end of a tensor, which are undefined", past});
  }
  if (memory_.findWriteByOther(core_, rows.start, rows.extent()) == nullptr) return;
  for (int64_t row = 0; row < rows.count; ++row) {
    if (const auto* other =
            memory_.findWriteByOther(core_, rows.row(row), surelyUsed(rows.bytes))) {
      return warnings_.add(
          where, {"core {} reads what core {} writes at {}, with no SyncAll between them", core_,
                  other->core, placeText(other->where)});
    }
  }
}

int64_t GlobalPort::noteFractalCopyIn(GlobalRows rows, int64_t lines, Site site) {
  int64_t inside = rows.count;
  while (inside % lines != 1 && !memory_.holds(rows.start, (inside - 1) * rows.pitch + 1)) --inside;
  if (inside < rows.count)
    warnings_.add(site.where, {"this reads {} rows past the end of a tensor, which are undefined",
                               rows.count - inside});
  rows.count = inside;
  noteCopyIn(rows, site);
  return inside;
}

void GlobalPort::noteCopyIn(const GlobalRows& rows, Site site) {
  noteRead(rows, site.where);
  recorder_.noteCopy(kIn, rows.start, rows.count, rows.bytes, rows.pitch, false);
  while (!copiesOut_.empty() &&
         hazards_.isOver(copiesOut_.front().pipe, copiesOut_.front().epoch, kIn))
    copiesOut_.pop_front();
  for (const CopyOut& earlier : copiesOut_) {
    if (!overlaps(earlier.rows, rows.start, rows.extent())) continue;
    for (int64_t row = 0; row < rows.count; ++row) {
      if (!overlaps(earlier.rows, rows.row(row), surelyUsed(rows.bytes))) continue;
      throw Finding{Finding::Kind::MissingFlag,
                    site.where,
                    {"MTE2 reads global memory that {} may still be writing at {}, in a row of "
                     "{} B; put a flag pair of {} between them, with SetFlag and WaitFlag",
                     nameOf(earlier.pipe), placeText(earlier.site.where), rows.bytes,
                     eventName(earlier.pipe, kIn)}};
    }
  }
}

void GlobalPort::noteCopyOut(const GlobalRows& rows, bool isAtomic, Site site, Pipe pipe) {
  memory_.checkWrite(rows.start, rows.extent(), site.where);
  for (int64_t row = 0; row < rows.count; ++row)
    memory_.noteWrite(core_, rows.row(row), rows.bytes, isAtomic, site.where);
  if (copiesOut_.size() == kMostCopiesInFlight) copiesOut_.pop_front();
  copiesOut_.push_back({rows, pipe, hazards_.epochOf(pipe), site});
  recorder_.noteCopy(pipe, rows.start, rows.count, rows.bytes, rows.pitch, isAtomic);
}

void GlobalPort::noteScalar(std::byte* address, int64_t bytes, bool writes, Where where) {
  if (!writes) return noteRead({address, 1, bytes, bytes}, where);
  memory_.checkWrite(address, bytes, where);
  // The core's cache writes back the whole line.
  memory_.noteWrite(core_, address - reinterpret_cast<uintptr_t>(address) % kCacheLineBytes,
                    kCacheLineBytes, false, where);
}

void GlobalPort::noteAtomic(const void* address, int64_t bytes, Where where) {
  memory_.checkWrite(address, bytes, where);
  memory_.noteWrite(core_, address, bytes, true, where);
}

}  // namespace tilescope::emu
