#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>

#include "api/services.h"

namespace tilescope {

/// A flag or an operand, tied to a field of a request. It both reads the field from a command line
/// and writes it back as one, so that the two cannot disagree.
struct Flag {
  enum class Kind : uint8_t { Switch, Text, Integer, Decimal, List };
  using Words = std::vector<std::string>;

  /// "--radius", or for an operand "FILE".
  std::string name;
  std::string help;
  Kind kind;
  /// Takes one word. A switch gets "true" or "false".
  std::function<Status(const std::string&)> read;
  /// The words that would give the field its present value.
  std::function<Words()> write;

  /// The heading that the help lists it under.
  std::string group;
  std::string shortName;
  /// What the help calls its value.
  std::string form;
  bool isRequired = false;
  bool showsDefault = false;
  /// `write` gives code for the shell, which must not be quoted.
  bool writesShellCode = false;

  bool isOperand() const { return !name.starts_with('-'); }

  Flag& required();
  Flag& withDefault();
  Flag& as(std::string valueForm);
  Flag& atLeast(double least);
  Flag& above(double bound);
  Flag& atMost(double most);
  /// The choices are in lower case, and the user's word may be in any.
  Flag& oneOf(Words choices);
  /// One word may hold several values, with commas between them.
  Flag& commaSeparated();
};

/// A command's name and flags. Values are read in the order in which their flags were added.
class Syntax {
 public:
  explicit Syntax(const OperatorSet& known) : operators(known) {}

  void setCommand(std::string commandName, std::string summary);
  /// Puts the flags that follow under a heading.
  void startGroup(std::string heading) { group_ = std::move(heading); }

  Flag& add(Flag flag);
  Flag& add(std::string flag, bool& field, std::string text);
  Flag& add(std::string flag, std::string& field, std::string text);
  Flag& add(std::string flag, std::filesystem::path& field, std::string text);
  Flag& add(std::string flag, int64_t& field, std::string text);
  Flag& add(std::string flag, double& field, std::string text);
  Flag& add(std::string flag, std::optional<int64_t>& field, std::string text);
  Flag& add(std::string flag, std::optional<double>& field, std::string text);
  Flag& add(std::string flag, std::vector<std::string>& field, std::string text);
  Flag& add(std::string flag, std::vector<std::filesystem::path>& field, std::string text);

  bool has(std::string_view flag) const;

  /// Each operator's arguments become flags.
  const OperatorSet& operators;
  std::string name;
  std::string help;
  /// Whether the command may start a worker.
  bool usesDevices = false;
  std::deque<Flag> flags;

 private:
  std::string group_;
};

/// From now on, a message names a request's field by its flag.
void spellFieldsAsFlags();

}  // namespace tilescope
