#include "manifest/toml_value.h"

#include <algorithm>

#include "base/text.h"
#include "op/host_tensor.h"

namespace tilescope {

std::string TomlValue::place() const {
  return file_ + ":" + std::to_string(line_) + (key_.empty() ? "" : ": " + key_);
}

TomlValue TomlValue::operator[](const std::string& key) const {
  const toml::node* child = isTable() ? node_->as_table()->get(key) : nullptr;
  return {child, file_, key_.empty() ? key : key_ + "." + key,
          child != nullptr ? child->source().begin.line : line_};
}

Result<std::vector<TomlValue>> TomlValue::entries() const {
  std::vector<TomlValue> values;
  if (node_ == nullptr) return values;
  if (!isTable()) return mistake("this must be a table, as [{}]", key_);
  for (const auto& [key, value] : *node_->as_table()) {
    values.push_back((*this)[std::string(key.str())]);
    if (!isIdentifier(key.str())) {
      return values.back().mistake("a name has only letters, digits and _");
    }
  }
  std::ranges::sort(values, [](const TomlValue& a, const TomlValue& b) {
    return a.node_->source().begin < b.node_->source().begin;
  });
  return values;
}

std::vector<TomlValue> TomlValue::items() const {
  if (node_ == nullptr) return {};
  if (!node_->is_array()) return {*this};
  std::vector<TomlValue> values;
  for (const toml::node& item : *node_->as_array()) {
    values.emplace_back(&item, file_, key_, item.source().begin.line);
  }
  return values;
}

Status TomlValue::allowOnly(const std::vector<std::string>& keys) const {
  for (const TomlValue& entry : TS_TRY(entries())) {
    if (std::ranges::count(keys, entry.name()) == 0) {
      return entry.mistake("there is no such key{}", suggestionFor(entry.name(), keys));
    }
  }
  return {};
}

template <typename T>
Result<T> TomlValue::get(std::optional<T> absent, const Message& kind) const {
  if (node_ == nullptr && !absent) return mistake("this is missing; give it {}", kind);
  std::optional<T> value = node_ == nullptr ? std::move(absent) : node_->value<T>();
  if (!value) return mistake("this must be {}", kind);
  return *value;
}

Result<std::string> TomlValue::text(std::optional<std::string> absent) const {
  return get(std::move(absent), "text in quotes");
}

Result<int64_t> TomlValue::integer(std::optional<int64_t> absent) const {
  return get(absent, "a whole number");
}

Result<double> TomlValue::decimal(std::optional<double> absent) const {
  return get(absent, "a number");
}

Result<bool> TomlValue::flag(bool absent) const { return get<bool>(absent, "true or false"); }

Result<std::string> TomlValue::identifier(std::optional<std::string> absent) const {
  std::string word = TS_TRY(text(std::move(absent)));
  if (node_ != nullptr && !isIdentifier(word))
    return mistake("a name has only letters, digits and _");
  return word;
}

Result<DataType> TomlValue::type(std::optional<DataType> absent) const {
  if (node_ == nullptr && absent) return *absent;
  const std::string word = TS_TRY(text());
  const auto parsed = parseDataType(word);
  if (parsed && HostTensor::holdsNumbers(*parsed)) return *parsed;
  return mistake("'{}' is not a type; use one such as float32, float16 or int32", word);
}

Result<std::vector<int64_t>> TomlValue::integers() const {
  std::vector<int64_t> numbers;
  for (const TomlValue& item : items()) numbers.push_back(TS_TRY(item.integer()));
  return numbers;
}

Result<std::vector<std::string>> TomlValue::texts() const {
  std::vector<std::string> all;
  for (const TomlValue& item : items()) all.push_back(TS_TRY(item.text()));
  return all;
}

Result<Formula> TomlValue::formula(const Scope& scope, std::optional<std::string> absent) const {
  std::string source =
      node_ != nullptr && node_->is_integer()
          ? std::to_string(node_->as_integer()->get())
          : TS_TRY(get(std::move(absent), "a whole number, or an expression in quotes"));
  Formula parsed = TS_TRY(Formula::parse(std::move(source), place()));
  TS_TRY(parsed.checkNames(scope));
  return parsed;
}

}  // namespace tilescope
