#include "cli/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "base/text.h"

namespace tilescope {
namespace {

bool isTerminal(const std::ostream& stream) {
  const char* kind = std::getenv("TERM");
  if (kind != nullptr && kind == std::string_view("dumb")) return false;
  return (&stream == &std::cout && isatty(STDOUT_FILENO) != 0) ||
         (&stream == &std::cerr && isatty(STDERR_FILENO) != 0);
}

/// `style` is an ANSI code. As no-color.org has it, an empty NO_COLOR does not count.
std::string styled(const std::ostream& stream, const char* style, const std::string& text) {
  const char* noColour = std::getenv("NO_COLOR");
  if (!isTerminal(stream) || (noColour != nullptr && noColour[0] != '\0')) return text;
  return std::string("\033[") + style + "m" + text + "\033[0m";
}

}  // namespace

void Terminal::write(std::string_view text) {
  clearProgress();
  out_ << text;
}

void Terminal::say(const Message& line) { write(plainLine(line.text()) + "\n"); }

void Terminal::show(const std::string& block) {
  if (!block.empty()) write("\n" + block);
}

void Terminal::show(const Table& table) {
  const std::string text = table.text();
  const size_t headerEnd = text.find('\n');
  if (!text.empty()) show(styled(out_, "1", text.substr(0, headerEnd)) + text.substr(headerEnd));
}

void Terminal::show(const std::vector<Message>& lines) {
  std::string block;
  for (const Message& line : lines) block += plainLine(line.text()) + "\n";
  show(block);
}

void Terminal::warn(const Message& line) {
  log(styled(err_, "1;33", "tilescope:") + " " + plainLine(line.text()) + "\n");
}

void Terminal::warn(const std::vector<Message>& lines) {
  for (const Message& line : lines) warn(line);
}

void Terminal::log(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  clearProgress();
  err_ << text;
}

void Terminal::progress(double share, const Message& line) {
  constexpr size_t kBarWidth = 20;
  if (!isTerminal(err_)) return;
  std::string bar(static_cast<size_t>(std::clamp(share, 0.0, 1.0) * kBarWidth), '#');
  bar.resize(kBarWidth, '-');
  const std::scoped_lock lock(mutex_);
  // With wrapping off, so that a long line can be overwritten too.
  err_ << "\r\033[K\033[?7l[" << bar << "] " << plainLine(line.text()) << "\033[?7h" << std::flush;
  showsProgress_ = true;
}

void Terminal::clearProgress() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(showsProgress_, false)) err_ << "\r\033[K" << std::flush;
}

}  // namespace tilescope
