#include "op/typed_workload.h"

#include <algorithm>

#include "base/text.h"
#include "op/npy.h"
#include "op/tensor_file.h"

namespace tilescope {
namespace {

bool setsValues(const std::string& key) { return key == "distribution" || key == "seed"; }
bool setsSizes(const std::string& key) { return !setsValues(key) && key != "dtype"; }

Result<DataType> typeNamed(const std::string& text) {
  if (const auto type = parseDataType(text)) return *type;
  return fail(Errc::BadDtype, "'{}' is not a data type", text);
}

Status applyArgument(const std::string& name, const std::string& text, Workload& work) {
  if (name == "distribution") {
    work.distribution = TS_TRY(parseDistribution(text));
  } else if (name == "seed") {
    const auto seed = parseInteger(text);
    if (!seed)
      return fail(Errc::Usage, "{} takes a whole number, not '{}'", RequestField{"seed"}, text);
    work.seed = *seed;
  } else if (name == "dtype") {
    work.type = TS_TRY(typeNamed(text));
  } else {
    const auto numbers = parseIntegerList(text);
    if (!numbers) {
      return fail(Errc::Usage, "{} takes whole numbers such as 4,50, not '{}'", RequestField{name},
                  text);
    }
    (name == "shape" ? work.shape : work.arguments[name]) = *numbers;
  }
  return {};
}

bool isSwitch(const Operator& op, const std::string& name) {
  return std::ranges::any_of(op.tiler->arguments(), [&](const OperatorArgument& argument) {
    return argument.isSwitch && argument.name == name;
  });
}

/// Where a user's kernel has an argument of the same name, the flag takes a value, as 1 or 0.
void applySwitch(const std::string& name, const std::string& text, Workload& work) {
  if (text != "0" && text != "false") work.switches.insert(name);
}

Status checkShapeIsGiven(const Operator& op, bool isGiven) {
  if (isGiven == op.tiler->takesShape()) return {};
  return isGiven ? fail(Errc::Usage, "{} takes no {}", op.name, RequestField{"shape"})
                 : fail(Errc::Usage, "{} needs {}", op.name, RequestField{"shape"});
}

/// Adds the file of one of the inputs, and takes the shape and type from it where it has a say.
Status attachInput(const Operator& op, const std::string& setting, bool setsShape, Workload& work) {
  const std::vector<OperatorInput> inputs = op.tiler->inputs();
  auto input = std::ranges::find_if(
      inputs, [&](const OperatorInput& each) { return setting.starts_with(each.name + "="); });
  const std::string path = input != inputs.end() ? setting.substr(input->name.size() + 1) : setting;
  if (input == inputs.end()) input = inputs.begin();
  if (input == inputs.end()) return fail(Errc::Usage, "{} has no input", op.name);
  work.inputs[input->name] = TS_TRY(openTensorFile(path));
  if (!setsShape) return {};
  if (isSwitch(op, input->turnsOn)) {
    work.switches.insert(input->turnsOn);
  } else if (!input->turnsOn.empty()) {
    work.arguments[input->turnsOn] = {1};
  }
  if (isRawTensorFile(path)) return {};
  const NpyHeader header = TS_TRY(readNpyHeader(path));
  if (input == inputs.begin()) work.shape = header.shape;
  if (input->setsType) work.type = header.type;
  return {};
}

Result<std::vector<Expr>> parseSizes(std::string_view text) {
  std::vector<Expr> sizes;
  for (const std::string_view size : splitAt(text, ",")) sizes.push_back(TS_TRY(parseExpr(size)));
  return sizes;
}

}  // namespace

bool WorkloadArguments::hasFreeSizes() const {
  return std::ranges::any_of(values, [](const auto& argument) {
    return setsSizes(argument.first) && argument.second != kSwitchIsOn &&
           !parseIntegerList(argument.second) && parseSizes(argument.second);
  });
}

Result<Workload> typedWorkload(const OperatorSet& operators, std::string_view name,
                               const WorkloadArguments& given) {
  const Operator op = TS_TRY(operators.find(name));
  // A manifest says which shape and type are usual for its kernel.
  Workload work = op.userKernel ? op.tiler->example() : Workload{.op = op.name};
  for (const std::string& input : given.inputs) TS_TRY(attachInput(op, input, true, work));
  const auto first = work.inputs.find(work.inputs.empty() ? "" : op.tiler->inputs().front().name);
  const bool hasOwnShape =
      op.userKernel || (first != work.inputs.end() && !isRawTensorFile(first->second.path));
  TS_TRY(checkShapeIsGiven(
      op, given.values.contains("shape") || (hasOwnShape && op.tiler->takesShape())));
  for (const auto& [key, text] : given.values) {
    if (isSwitch(op, key) || (text == kSwitchIsOn && setsSizes(key) && !op.userKernel)) {
      applySwitch(key, text, work);
    } else {
      TS_TRY(applyArgument(key, text, work));
    }
  }
  return work;
}

Result<Workload> withValues(const OperatorSet& operators, Workload work,
                            const WorkloadArguments& given) {
  const Operator op = TS_TRY(operators.find(work.op));
  for (const std::string& input : given.inputs) TS_TRY(attachInput(op, input, false, work));
  for (const auto& [key, text] : given.values) {
    if (!setsValues(key))
      return fail(Errc::Usage, "{} does not go with a graph, which sets it", RequestField{key});
    TS_TRY(applyArgument(key, text, work));
  }
  return work;
}

Result<FreeWorkload> typedFreeWorkload(const Operator& op, const WorkloadArguments& given) {
  FreeWorkload work{.op = lowerCase(op.name), .hasShape = op.tiler->takesShape()};
  TS_TRY(checkShapeIsGiven(op, given.values.contains("shape")));
  for (const auto& [key, text] : given.values) {
    if (key == "dtype") work.type = TS_TRY(typeNamed(text));
    if (!setsSizes(key) || isSwitch(op, key)) continue;
    std::vector<Expr> sizes = TS_TRY(parseSizes(text));
    (key == "shape" ? work.shape : work.arguments[key]) = std::move(sizes);
  }
  return work;
}

Result<Workload> boundWorkload(const OperatorSet& operators, const FreeWorkload& work,
                               const std::string& name, int64_t size, WorkloadArguments given) {
  std::set<std::string> symbols;
  const auto bind = [&](const std::string& key, const std::vector<Expr>& sizes) {
    std::vector<std::string> texts;
    for (const Expr& each : sizes) {
      each.collectSymbols(symbols);
      texts.push_back(
          each.substitute([&](const std::string& /*symbol*/) { return Expr(size); }).text());
    }
    given.values[key] = join(texts, ",");
  };
  if (work.hasShape) bind("shape", work.shape);
  for (const auto& [key, sizes] : work.arguments) bind(key, sizes);
  if (symbols != std::set{name}) {
    return fail(Errc::Usage, "{} must be the one name among the sizes of {}", name, work.text());
  }
  return typedWorkload(operators, work.op, given);
}

Result<std::pair<std::string, WorkloadArguments>> parseWorkloadText(std::string_view text) {
  const std::vector<std::string> words = TS_TRY(shellWords(text));
  const auto misuse = fail(Errc::Usage, "type a workload as: mean --shape 4,50 --dtype float16");
  if (words.empty()) return misuse;
  WorkloadArguments given;
  for (size_t i = 1; i < words.size(); ++i) {
    if (!words[i].starts_with("--")) return misuse;
    const std::string name = words[i].substr(2);
    if (i + 1 == words.size() || words[i + 1].starts_with("--")) {
      if (name == "shape" || name == "input" || !setsSizes(name)) return misuse;
      given.values[name] = kSwitchIsOn;
    } else if (name == "input") {
      given.inputs.push_back(words[++i]);
    } else {
      given.values[name] = words[++i];
    }
  }
  return std::pair(words.front(), std::move(given));
}

}  // namespace tilescope
