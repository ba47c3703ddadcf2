#include "op/typed_workload.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "op/npy.h"

namespace tilescope {
namespace {

bool setsValues(const std::string& flag) { return flag == "distribution" || flag == "seed"; }
bool setsSizes(const std::string& flag) { return !setsValues(flag) && flag != "dtype"; }

Result<DataType> typeNamed(const std::string& text) {
  if (const auto type = parseDataType(text)) return *type;
  return fail(Errc::BadDtype, "'{}' is not a data type", text);
}

Status applyFlag(const std::string& name, const std::string& text, Workload& work) {
  if (name == "distribution") {
    work.distribution = TS_TRY(parseDistribution(text));
  } else if (name == "seed") {
    const auto seed = parseInteger(text);
    if (!seed) return fail(Errc::Usage, "--seed takes a whole number, not '{}'", text);
    work.seed = *seed;
  } else if (name == "dtype") {
    work.type = TS_TRY(typeNamed(text));
  } else {
    const auto numbers = parseIntegerList(text);
    if (!numbers) {
      return fail(Errc::Usage, "--{} takes whole numbers such as 4,50, not '{}'", name, text);
    }
    (name == "shape" ? work.shape : work.arguments[name]) = *numbers;
  }
  return {};
}

/// Adds the file of one `--input`, and takes the shape and type from it where it has a say.
Status attachInput(const Operator& op, const std::string& setting, bool setsShape, Workload& work) {
  const std::vector<OperatorInput> inputs = op.tiler->inputs();
  auto input = std::ranges::find_if(
      inputs, [&](const OperatorInput& each) { return setting.starts_with(each.name + "="); });
  const std::string path = input != inputs.end() ? setting.substr(input->name.size() + 1) : setting;
  if (input == inputs.end()) input = inputs.begin();
  if (input == inputs.end()) return fail(Errc::Usage, "{} has no input", op.name);
  const NpyHeader header = TS_TRY(readNpyHeader(path));
  work.inputs[input->name] = {std::filesystem::absolute(path), TS_TRY(hashFile(path))};
  if (!setsShape) return {};
  if (input == inputs.begin()) work.shape = header.shape;
  if (input->setsType) work.type = header.type;
  if (!input->turnsOn.empty()) work.arguments[input->turnsOn] = {1};
  return {};
}

Result<std::vector<Expr>> parseSizes(std::string_view text) {
  std::vector<Expr> sizes;
  for (const std::string_view size : splitAt(text, ",")) sizes.push_back(TS_TRY(parseExpr(size)));
  return sizes;
}

}  // namespace

bool WorkloadFlags::hasFreeSizes() const {
  return std::ranges::any_of(values, [](const auto& flag) {
    return setsSizes(flag.first) && !parseIntegerList(flag.second) && parseSizes(flag.second);
  });
}

Result<Workload> typedWorkload(const OperatorSet& operators, std::string_view name,
                               const WorkloadFlags& flags) {
  const Operator op = TS_TRY(operators.find(name));
  Workload work{.op = op.name};
  for (const std::string& input : flags.inputs) TS_TRY(attachInput(op, input, true, work));
  if (!flags.values.contains("shape") &&
      (work.inputs.empty() || !work.inputs.contains(op.tiler->inputs().front().name))) {
    return fail(Errc::Usage, "{} needs --shape", op.name);
  }
  for (const auto& [flag, text] : flags.values) TS_TRY(applyFlag(flag, text, work));
  return work;
}

Result<Workload> withValues(const OperatorSet& operators, Workload work,
                            const WorkloadFlags& flags) {
  const Operator op = TS_TRY(operators.find(work.op));
  for (const std::string& input : flags.inputs) TS_TRY(attachInput(op, input, false, work));
  for (const auto& [flag, text] : flags.values) {
    if (!setsValues(flag))
      return fail(Errc::Usage, "--{} does not go with a graph, which sets it", flag);
    TS_TRY(applyFlag(flag, text, work));
  }
  return work;
}

Result<FreeWorkload> typedFreeWorkload(std::string_view op, const WorkloadFlags& flags) {
  FreeWorkload work{.op = lowerCase(op)};
  if (!flags.values.contains("shape")) return fail(Errc::Usage, "{} needs --shape", op);
  for (const auto& [flag, text] : flags.values) {
    if (flag == "dtype") work.type = TS_TRY(typeNamed(text));
    if (!setsSizes(flag)) continue;
    std::vector<Expr> sizes = TS_TRY(parseSizes(text));
    (flag == "shape" ? work.shape : work.arguments[flag]) = std::move(sizes);
  }
  return work;
}

Result<Workload> boundWorkload(const OperatorSet& operators, const FreeWorkload& work,
                               const std::string& name, int64_t size, WorkloadFlags flags) {
  std::set<std::string> symbols;
  const auto bind = [&](const std::string& flag, const std::vector<Expr>& sizes) {
    std::vector<std::string> texts;
    for (const Expr& each : sizes) {
      each.collectSymbols(symbols);
      texts.push_back(
          each.substitute([&](const std::string& /*symbol*/) { return Expr(size); }).text());
    }
    flags.values[flag] = join(texts, ",");
  };
  bind("shape", work.shape);
  for (const auto& [flag, sizes] : work.arguments) bind(flag, sizes);
  if (symbols != std::set{name}) {
    return fail(Errc::Usage, "{} must be the one name among the sizes of {}", name, work.text());
  }
  return typedWorkload(operators, work.op, flags);
}

Result<std::pair<std::string, WorkloadFlags>> parseWorkloadText(std::string_view text) {
  const std::vector<std::string> words = TS_TRY(shellWords(text));
  const auto misuse = fail(Errc::Usage, "type a workload as: mean --shape 4,50 --dtype float16");
  if (words.size() % 2 == 0) return misuse;
  WorkloadFlags flags;
  for (size_t i = 1; i < words.size(); i += 2) {
    if (!words[i].starts_with("--")) return misuse;
    if (words[i] == "--input") {
      flags.inputs.push_back(words[i + 1]);
    } else {
      flags.values[words[i].substr(2)] = words[i + 1];
    }
  }
  return std::pair(words.front(), std::move(flags));
}

}  // namespace tilescope
