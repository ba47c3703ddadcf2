#pragma once

#include <mutex>
#include <ostream>

#include "report/table.h"

namespace tilescope {

/// Standard output and standard error, with colour and a progress bar where they are a terminal.
class Terminal {
 public:
  Terminal(std::ostream& out, std::ostream& err) : out_(out), err_(err) {}

  /// Writes the text as it is.
  void write(std::string_view text);
  void say(const Message& line);
  // Each of these comes after an empty line, and prints nothing if it is empty.
  void show(const std::string& block);
  void show(const Table& table);
  void show(const std::vector<Message>& lines);

  // Warnings, the log and progress go to standard error.
  void warn(const Message& line);
  void warn(const std::vector<Message>& lines);
  void log(std::string_view text);
  /// Takes the place of the last such line. `share` is from 0 to 1.
  void progress(double share, const Message& line);

 private:
  void clearProgress();

  std::ostream& out_;
  std::ostream& err_;
  /// Workers report from threads of their own.
  std::recursive_mutex mutex_;
  bool showsProgress_ = false;
};

}  // namespace tilescope
