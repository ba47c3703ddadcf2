#include "graph/attributes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace tilescope {
namespace {

constexpr size_t kMaxShownItems = 16;
constexpr size_t kMaxShownBytes = 200;

struct Shower {
  std::string operator()(std::monostate /*absent*/) const { return ""; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(int64_t value) const { return std::to_string(value); }
  std::string operator()(double value) const { return fmt::format("{:g}", value); }

  std::string operator()(const std::string& text) const {
    return text.size() <= kMaxShownBytes ? text : text.substr(0, kMaxShownBytes) + "...";
  }

  template <typename T>
  std::string operator()(const std::vector<T>& items) const {
    std::vector<std::string> shown;
    for (const T& item : std::span(items).first(std::min(items.size(), kMaxShownItems))) {
      shown.push_back((*this)(item));
    }
    if (items.size() > kMaxShownItems) shown.emplace_back("...");
    return fmt::format("[{}]", fmt::join(shown, ", "));
  }

  std::string operator()(const std::shared_ptr<const Constant>& constant) const {
    const std::string elements = std::visit(*this, constant->elements);
    return fmt::format("{}{}{}{}", nameOf(constant->type), (*this)(constant->shape),
                       elements.empty() ? "" : " = ", elements);
  }
};

}  // namespace

std::string attributeText(const AttributeValue& value) { return std::visit(Shower(), value); }

const AttributeValue* Attributes::find(std::string_view name) const {
  const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                  [&](const Entry& entry) { return entry.first == name; });
  return found != entries_.rend() ? &found->second : nullptr;
}

std::optional<int64_t> Attributes::integer(std::string_view name) const {
  const AttributeValue* value = find(name);
  if (const auto* number = std::get_if<int64_t>(value)) return *number;
  if (const auto* flag = std::get_if<bool>(value)) return *flag ? 1 : 0;
  return std::nullopt;
}

std::string_view Attributes::text(std::string_view name, std::string_view otherwise) const {
  const auto* value = get<std::string>(name);
  return value != nullptr ? *value : otherwise;
}

const Constant* Attributes::constant(std::string_view name) const {
  const auto* value = get<std::shared_ptr<const Constant>>(name);
  return value != nullptr ? value->get() : nullptr;
}

}  // namespace tilescope
