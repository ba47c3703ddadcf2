#include "flags/syntax.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

/// Makes `flag` refuse a number for which `isLegal` is false.
Flag& requireNumber(Flag& flag, const std::string& rule,
                    const std::function<bool(double)>& isLegal) {
  flag.read = [read = flag.read, name = flag.name, rule,
               isLegal](const std::string& word) -> Status {
    const std::optional<double> number = parseDecimal(word);
    if (!number || !isLegal(*number))
      return fail(Errc::Usage, "{} must be {}, not {}", name, rule, word);
    return read(word);
  };
  return flag;
}

template <typename Number>
Result<Number> readNumber(const std::string& flag, const std::string& word) {
  const auto number = [&] {
    if constexpr (std::integral<Number>)
      return parseInteger(word);
    else
      return parseDecimal(word);
  }();
  if (!number) return fail(Errc::Usage, "{} takes a number, not '{}'", flag, word);
  return *number;
}

/// `Field` is a `Number`, or an optional one.
template <typename Number, typename Field>
Flag numberFlag(std::string name, Field& field, std::string help) {
  const auto read = [&field, name](const std::string& word) -> Status {
    field = TS_TRY(readNumber<Number>(name, word));
    return {};
  };
  const auto write = [&field] {
    const std::optional<Number> value = field;
    return value ? Flag::Words{fmt::to_string(*value)} : Flag::Words();
  };
  return {std::move(name), std::move(help),
          std::integral<Number> ? Flag::Kind::Integer : Flag::Kind::Decimal, read, write};
}

template <typename Text>
Flag textFlag(std::string name, Text& field, std::string help) {
  const auto read = [&field](const std::string& word) {
    field = word;
    return Status();
  };
  const auto write = [&field] { return field.empty() ? Flag::Words() : Flag::Words(1, field); };
  return {std::move(name), std::move(help), Flag::Kind::Text, read, write};
}

template <typename Text>
Flag listFlag(std::string name, std::vector<Text>& field, std::string help) {
  const auto read = [&field](const std::string& word) {
    field.emplace_back(word);
    return Status();
  };
  const auto write = [&field] { return Flag::Words(field.begin(), field.end()); };
  return {std::move(name), std::move(help), Flag::Kind::List, read, write};
}

}  // namespace

Flag& Flag::required() {
  isRequired = true;
  return *this;
}

Flag& Flag::withDefault() {
  showsDefault = true;
  return *this;
}

Flag& Flag::as(std::string valueForm) {
  form = std::move(valueForm);
  return *this;
}

Flag& Flag::atLeast(double least) {
  return requireNumber(*this, fmt::format("at least {}", least),
                       [=](double number) { return number >= least; });
}

Flag& Flag::above(double bound) {
  return requireNumber(*this, fmt::format("above {}", bound),
                       [=](double number) { return number > bound; });
}

Flag& Flag::atMost(double most) {
  return requireNumber(*this, fmt::format("at most {}", most),
                       [=](double number) { return number <= most; });
}

Flag& Flag::oneOf(Words choices) {
  form = join(choices, "|");
  read = [inner = read, flag = name,
          choices = std::move(choices)](const std::string& word) -> Status {
    if (std::ranges::count(choices, lowerCase(word)) > 0) return inner(lowerCase(word));
    return fail(Errc::Usage, "{} cannot be '{}'{}", flag, word, suggestionFor(word, choices));
  };
  return *this;
}

Flag& Flag::commaSeparated() {
  read = [inner = read](const std::string& word) -> Status {
    for (const std::string_view part : splitAt(word, ",")) {
      if (!part.empty()) TS_TRY(inner(std::string(part)));
    }
    return {};
  };
  return *this;
}

void Syntax::setCommand(std::string commandName, std::string summary) {
  name = std::move(commandName);
  help = std::move(summary);
}

Flag& Syntax::add(Flag flag) {
  if (!flag.isOperand()) flag.group = group_;
  return flags.emplace_back(std::move(flag));
}

Flag& Syntax::add(std::string flag, bool& field, std::string text) {
  const auto read = [&field](const std::string& word) {
    field = word == "true";
    return Status();
  };
  const auto write = [&field] { return Flag::Words{field ? "true" : "false"}; };
  return add({std::move(flag), std::move(text), Flag::Kind::Switch, read, write});
}

Flag& Syntax::add(std::string flag, std::string& field, std::string text) {
  return add(textFlag(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, std::filesystem::path& field, std::string text) {
  return add(textFlag(std::move(flag), field, std::move(text))).as("FILE");
}

Flag& Syntax::add(std::string flag, int64_t& field, std::string text) {
  return add(numberFlag<int64_t>(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, double& field, std::string text) {
  return add(numberFlag<double>(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, std::optional<int64_t>& field, std::string text) {
  return add(numberFlag<int64_t>(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, std::optional<double>& field, std::string text) {
  return add(numberFlag<double>(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, std::vector<std::string>& field, std::string text) {
  return add(listFlag(std::move(flag), field, std::move(text)));
}

Flag& Syntax::add(std::string flag, std::vector<std::filesystem::path>& field, std::string text) {
  return add(listFlag(std::move(flag), field, std::move(text))).as("FILE");
}

bool Syntax::has(std::string_view flag) const {
  return std::ranges::count(flags, flag, &Flag::name) > 0;
}

void spellFieldsAsFlags() {
  Message::spellFieldsWith([](std::string_view field) { return "--" + std::string(field); });
}

}  // namespace tilescope
