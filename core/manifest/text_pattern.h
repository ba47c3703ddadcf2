#pragma once

#include <variant>

#include "base/data_type.h"
#include "manifest/formula.h"

namespace tilescope {

/// C++ text of a manifest, in which `{dtype}` stands for the workload's type, and any other
/// expression in braces for its value.
class TextPattern {
 public:
  static Result<TextPattern> parse(const std::string& text, const std::string& place,
                                   const Scope& scope);

  Result<std::string> fill(const Scope& scope, DataType type) const;

 private:
  struct TypeName {};

  std::vector<std::variant<std::string, TypeName, Formula>> pieces_;
};

}  // namespace tilescope
