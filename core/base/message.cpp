#include "base/message.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace tilescope {
namespace {

Message::Translator translate = nullptr;

}  // namespace

void Message::translateWith(Translator translator) { translate = translator; }

Message Message::verbatim(std::string_view text) {
  Message message;
  message.verbatim_ = text;
  return message;
}

std::string Message::quotedText() const {
  std::string text = verbatim_;
  for (const Message& nested : arguments_) text += nested.quotedText();
  return text;
}

std::string Message::text() const {
  if (pattern_ == nullptr) return verbatim_;
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const Message& nested : arguments_) store.push_back(nested.text());
  return translate != nullptr ? fmt::vformat(translate(pattern_), store)
                              : fmt::vformat(pattern_, store);
}

}  // namespace tilescope
