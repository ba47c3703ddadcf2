#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// A field of a request, such as "input-shape", where a message tells the user to set it. Each
/// front end spells it in its own way.
struct RequestField {
  std::string_view name;
};

/// Words for a person, kept as a pattern and its arguments until the edge shows them, so that the
/// pattern can be translated and users' text is never mistaken for part of it.
///
/// Nearly every function makes or passes on a Message. It is therefore cheap to copy, and none of
/// its code is inline, which saves a good part of the build's time.
class Message {
 public:
  Message() noexcept;
  /// `pattern` is a string literal with one `{}` per argument.
  template <typename... Args>
  Message(const char* pattern, const Args&... args)
      : Message(std::initializer_list<Argument>{Argument(args)...}, pattern) {}
  Message(const Message& other) noexcept;
  Message(Message&& other) noexcept;
  Message& operator=(const Message& other) noexcept;
  Message& operator=(Message&& other) noexcept;
  ~Message();

  /// Text that is not ours to translate: a name, or another library's error.
  static Message verbatim(std::string_view text);

  /// Gives a pattern in the user's language. It is called from any thread.
  using Translator = std::string (*)(const char* pattern);
  /// Call it once, as a program starts. Like the locale, the language belongs to the whole process.
  static void translateWith(Translator translator);

  /// Until this is called, a RequestField is shown by its name alone.
  using FieldSpeller = std::string (*)(std::string_view name);
  static void spellFieldsWith(FieldSpeller speller);

  std::string text() const;
  /// The arguments alone, end to end: the part of the text that came from the user or a file.
  std::string quotedText() const;
  bool empty() const { return pattern_ == nullptr && parts_ == nullptr; }

 private:
  /// Refers to one argument while the constructor runs.
  struct Argument {
    explicit Argument(const Message& message) : nested(&message) {}
    explicit Argument(RequestField field) : text(field.name), isField(true) {}
    explicit Argument(const char* words) : text(words) {}
    explicit Argument(std::string_view words) : text(words) {}
    explicit Argument(const std::string& words) : text(words) {}
    template <std::integral Number>
    explicit Argument(Number number)
        : bits(number), isNumber(true), isSigned(std::is_signed_v<Number>) {}

    const Message* nested = nullptr;
    std::string_view text;
    uint64_t bits = 0;
    bool isField = false;
    bool isNumber = false;
    bool isSigned = false;
  };
  struct Parts;

  Message(std::initializer_list<Argument> arguments, const char* pattern);

  const char* pattern_ = nullptr;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace tilescope
