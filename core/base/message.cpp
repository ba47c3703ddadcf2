#include "base/message.h"

#include <atomic>

#include <fmt/args.h>
#include <fmt/format.h>

namespace tilescope {
namespace {

Message::Translator translate = nullptr;
std::atomic<Message::FieldSpeller> spellField =
    +[](std::string_view name) { return std::string(name); };

}  // namespace

struct Message::Parts {
  /// The whole text of a message that has no pattern.
  std::string verbatim;
  std::vector<Message> arguments;
};

Message::Message() noexcept = default;
Message::Message(const Message& other) noexcept = default;
Message::Message(Message&& other) noexcept = default;
Message& Message::operator=(const Message& other) noexcept = default;
Message& Message::operator=(Message&& other) noexcept = default;
Message::~Message() = default;

Message::Message(std::initializer_list<Argument> arguments, const char* pattern)
    : pattern_(pattern) {
  if (arguments.size() == 0) return;
  Parts parts;
  for (const Argument& argument : arguments) {
    if (argument.nested != nullptr) {
      parts.arguments.push_back(*argument.nested);
    } else if (argument.isField) {
      parts.arguments.push_back(verbatim(spellField.load()(argument.text)));
    } else if (argument.isNumber) {
      parts.arguments.push_back(verbatim(argument.isSigned
                                             ? std::to_string(static_cast<int64_t>(argument.bits))
                                             : std::to_string(argument.bits)));
    } else {
      parts.arguments.push_back(verbatim(argument.text));
    }
  }
  parts_ = std::make_shared<const Parts>(std::move(parts));
}

Message Message::verbatim(std::string_view text) {
  Message message;
  if (!text.empty()) message.parts_ = std::make_shared<const Parts>(Parts{std::string(text)});
  return message;
}

void Message::translateWith(Translator translator) { translate = translator; }

void Message::spellFieldsWith(FieldSpeller speller) { spellField = speller; }

std::string Message::quotedText() const {
  if (parts_ == nullptr) return {};
  std::string text = parts_->verbatim;
  for (const Message& nested : parts_->arguments) text += nested.quotedText();
  return text;
}

std::string Message::text() const {
  if (pattern_ == nullptr) return quotedText();
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  if (parts_ != nullptr) {
    for (const Message& nested : parts_->arguments) store.push_back(nested.text());
  }
  return translate != nullptr ? fmt::vformat(translate(pattern_), store)
                              : fmt::vformat(pattern_, store);
}

}  // namespace tilescope
