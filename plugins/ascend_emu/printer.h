#pragma once

#include <span>
#include <string>

#include "ascend_emu/finding.h"

namespace tilescope::emu {

/// Collects what a kernel prints, up to a limit.
class Printer {
 public:
  /// A conversion takes its argument by the argument's own type, so no format can crash.
  void print(std::string_view format, std::span<const Number> arguments);
  /// With `columns` of 0, all values stand on one line.
  void dump(const Message& title, const std::byte* bytes, Element element, int64_t count,
            int64_t columns);
  const std::string& text() const { return text_; }

 private:
  void append(std::string_view more);
  bool isFull() const;

  std::string text_;
};

}  // namespace tilescope::emu
