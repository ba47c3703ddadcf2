#include "ascend_emu/finding.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope::emu {
namespace {

constexpr size_t kMostWarnings = 8;

Message titleOf(Finding::Kind kind) {
  switch (kind) {
    case Finding::Kind::UbOverflow: return "UB overflow";
    case Finding::Kind::BufferOverflow: return "buffer overflow";
    case Finding::Kind::Misalignment: return "misalignment";
    case Finding::Kind::OutOfBounds: return "out of bounds";
    case Finding::Kind::UnsupportedType: return "unsupported type";
    case Finding::Kind::BadArgument: return "bad argument";
    case Finding::Kind::QueueMisuse: return "queue misuse";
    case Finding::Kind::MissingFlag: return "missing flag";
    case Finding::Kind::UnmatchedFlag: return "unmatched flag";
    case Finding::Kind::CoresOverlap: return "cores overlap";
    case Finding::Kind::MissedBarrier: return "missed barrier";
    case Finding::Kind::Trap: return "trap";
    case Finding::Kind::NotEmulated: break;
  }
  return "not emulated";
}

}  // namespace

Message placeText(Where where) {
  if (where.file == nullptr) return "an unknown line";
  // A negative line stands for a call that knows only the line of the one before it.
  return where.line < 0 ? Message("{}:{} or later", where.file, -where.line)
                        : Message("{}:{}", where.file, where.line);
}

Message describe(const Finding& finding) {
  return {"{}: {}: {}", placeText(finding.where), titleOf(finding.kind), finding.detail};
}

bool Warnings::has(Where where) const {
  return warnings_.size() == kMostWarnings || std::ranges::any_of(warnings_, [&](const auto& each) {
           return each.first.line == where.line && each.first.file == where.file;
         });
}

void Warnings::add(Where where, const Message& text) {
  if (!has(where)) warnings_.emplace_back(where, text);
}

std::string Warnings::text() const {
  std::vector<std::string> lines;
  for (const auto& [where, text] : warnings_)
    lines.push_back(Message("{}: warning: {}", placeText(where), text).text());
  return join(lines, "; ");
}

}  // namespace tilescope::emu
