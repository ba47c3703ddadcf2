#pragma once

#include <toml++/toml.h>

#include <optional>

#include "base/data_type.h"
#include "manifest/formula.h"

namespace tilescope {

/// A value in a TOML file, which knows its place, so that every error can name it.
class TomlValue {
 public:
  TomlValue(const toml::node* node, std::string file, std::string key, int64_t line)
      : node_(node), file_(std::move(file)), key_(std::move(key)), line_(line) {}

  /// Whether the file has it.
  explicit operator bool() const { return node_ != nullptr; }
  bool isTable() const { return node_ != nullptr && node_->is_table(); }
  bool isList() const { return node_ != nullptr && node_->is_array(); }
  bool isFlag() const { return node_ != nullptr && node_->is_boolean(); }
  bool isText() const { return node_ != nullptr && node_->is_string(); }
  bool isFraction() const { return node_ != nullptr && node_->is_floating_point(); }
  /// The last part of its key.
  std::string name() const { return key_.substr(key_.rfind('.') + 1); }
  /// "k.toml:12: knobs.cores.max".
  std::string place() const;
  int64_t line() const { return line_; }

  template <typename... Args>
  Failure mistake(const char* pattern, const Args&... args) const {
    return failIn(place(), {Errc::BadManifest, Message(pattern, args...)});
  }

  TomlValue operator[](const std::string& key) const;
  /// `x = 4` is short for `x = { key = 4 }`.
  TomlValue main(const std::string& key) const { return isTable() ? (*this)[key] : *this; }
  /// A table's values, in the file's order. None if it is absent.
  Result<std::vector<TomlValue>> entries() const;
  /// A list's values. One value is a list of one.
  std::vector<TomlValue> items() const;
  /// Refuses any other key, which is likely a slip.
  Status allowOnly(const std::vector<std::string>& keys) const;
  Status allowOnlyIfTable(const std::vector<std::string>& keys) const {
    return isTable() ? allowOnly(keys) : Status();
  }

  // With no `absent`, the value is required.
  Result<std::string> text(std::optional<std::string> absent = {}) const;
  Result<int64_t> integer(std::optional<int64_t> absent = {}) const;
  Result<double> decimal(std::optional<double> absent = {}) const;
  Result<bool> flag(bool absent = false) const;
  Result<std::string> identifier(std::optional<std::string> absent = {}) const;
  Result<DataType> type(std::optional<DataType> absent = {}) const;
  Result<std::vector<int64_t>> integers() const;
  Result<std::vector<std::string>> texts() const;
  /// An integer, or an expression in quotes that uses only the names of `scope`.
  Result<Formula> formula(const Scope& scope, std::optional<std::string> absent = {}) const;

 private:
  template <typename T>
  Result<T> get(std::optional<T> absent, const Message& kind) const;

  const toml::node* node_;
  std::string file_, key_;
  int64_t line_;
};

}  // namespace tilescope
