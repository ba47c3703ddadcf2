#pragma once

#include <unordered_map>

#include "graph/rules/context.h"

namespace tilescope::rules {

using ShapeRule = std::function<void(Context&)>;

/// The type of a node's outputs, unless its rule sets another.
struct OutputType {
  size_t likeInput = 0;
  DataType fixed = DataType::Undefined;  ///< Wins over `likeInput`.
  const char* attribute = nullptr;       ///< Wins over both, where the node has it.
};

inline constexpr OutputType kBool{.fixed = DataType::Bool};
inline constexpr OutputType kInt32{.fixed = DataType::Int32};
inline constexpr OutputType kInt64{.fixed = DataType::Int64};
inline constexpr OutputType kFloat{.fixed = DataType::Float32};

struct Rule {
  ShapeRule infer;
  OutputType type;
};

inline constexpr std::string_view kAnyDomain = "*";

class RuleTable {
 public:
  /// `types` are separated by blanks. They belong to the domain last set.
  void add(std::string_view types, const ShapeRule& infer, OutputType type = {});
  void setDomain(std::string_view domain) { domain_ = domain; }

  const Rule* find(std::string_view domain, std::string_view type) const;

 private:
  std::string domain_;
  std::unordered_map<std::string, Rule> rules_;
};

const RuleTable& onnxRules();

// One for each file of this folder.
void addElementwiseRules(RuleTable& table);
void addCreationRules(RuleTable& table);
void addReshapingRules(RuleTable& table);
void addSlicingRules(RuleTable& table);
void addIndexingRules(RuleTable& table);
void addReductionRules(RuleTable& table);
void addWindowRules(RuleTable& table);
void addSamplingRules(RuleTable& table);
void addLinearRules(RuleTable& table);
void addSequenceRules(RuleTable& table);
void addControlFlowRules(RuleTable& table);
void addMicrosoftRules(RuleTable& table);

// Rules that more than one family uses.
/// Output 0 has the shape of input 0.
void sameShape(Context& c);
/// So does every output.
void allSameShape(Context& c);
void passThrough(Context& c);
ShapeRule broadcastOf(std::vector<size_t> inputs);
ShapeRule matMulOf(size_t left, size_t right);
ShapeRule convolutionOf(size_t weights);
void pooling(Context& c);
void globalPooling(Context& c);
void concat(Context& c, std::span<const TensorFacts> parts, int64_t axis);
void gatherND(Context& c);
void gridSample(Context& c);
void layerNormalization(Context& c);

}  // namespace tilescope::rules
