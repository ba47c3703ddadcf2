#pragma once

#include <map>
#include <optional>

#include "base/data_type.h"
#include "source/cpp_tokens.h"

namespace tilescope {

struct StructField {
  std::string name;
  /// The last word of its type: "uint32_t", or a struct's name.
  std::string type;
  /// 0 unless it is an array, whose axes are multiplied; negative if the size is not understood.
  int64_t count = 0;
};

struct StructDeclaration {
  std::string name;
  std::vector<StructField> fields;
  /// Between BEGIN_TILING_DATA_DEF and END_TILING_DATA_DEF, which a kernel's compiler never sees.
  bool isHostOnly = false;
};

/// What can be told of a source without a compiler: its macros, constants and plain structs, as a
/// build for the 910B sees them. It views the source, which must outlive it.
class Declarations {
 public:
  struct Macro {
    bool takesArguments = false;
    std::vector<std::string_view> parameters;
    std::vector<CppToken> body;
  };

  explicit Declarations(std::string_view source);

  /// Without the branches that an #if leaves out. Of the directives, only #include stays.
  CppTokens tokens() const { return tokens_; }
  const std::map<std::string_view, Macro>& macros() const { return macros_; }
  /// The names that conditions compare with something, and that nothing defines.
  const std::vector<std::string>& openConditions() const { return openConditions_; }
  /// In the order of the source.
  const std::vector<StructDeclaration>& structs() const { return structs_; }
  const StructDeclaration* findStruct(std::string_view name) const;

  /// Of an integer expression in literals, macros and constants.
  std::optional<int64_t> evaluate(CppTokens expression) const;

 private:
  class Evaluator;

  void preprocess(std::string_view source);
  void define(CppTokens directive);
  bool holds(CppTokens directive);
  void collectConstants();
  void collectStructs();
  StructDeclaration readHostStruct(size_t begin) const;
  std::vector<StructField> readFields(CppTokens body) const;

  std::vector<CppToken> tokens_;
  std::map<std::string_view, Macro> macros_;
  std::map<std::string_view, CppTokens> constants_;
  std::vector<std::string> openConditions_;
  std::vector<StructDeclaration> structs_;
};

}  // namespace tilescope
