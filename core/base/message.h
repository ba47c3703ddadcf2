#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// Words for a person, kept as a pattern and its arguments until the edge shows them, so that the
/// pattern can be translated and users' text is never mistaken for part of it.
class Message {
 public:
  Message() = default;

  /// `pattern` is a string literal with one `{}` per argument.
  template <typename... Args>
  Message(const char* pattern, const Args&... args)
      : pattern_(pattern), arguments_{argument(args)...} {}

  /// Text that is not ours to translate: a name, or another library's error.
  static Message verbatim(std::string_view text);

  /// Gives a pattern in the user's language. It is called from any thread.
  using Translator = std::string (*)(const char* pattern);
  /// Once, as a program starts. Like the locale, the language belongs to the whole process.
  static void translateWith(Translator translator);

  std::string text() const;
  /// The arguments alone, end to end: the part of the text that came from the user or a file.
  std::string quotedText() const;
  bool empty() const { return pattern_ == nullptr && verbatim_.empty(); }

 private:
  static Message argument(const Message& nested) { return nested; }
  static Message argument(const char* text) { return verbatim(text); }
  static Message argument(std::string_view text) { return verbatim(text); }
  static Message argument(const std::string& text) { return verbatim(text); }
  static Message argument(std::integral auto number) { return verbatim(std::to_string(number)); }

  const char* pattern_ = nullptr;
  std::string verbatim_;
  std::vector<Message> arguments_;
};

}  // namespace tilescope
