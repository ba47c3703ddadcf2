#include "op/workload.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 4> kDistributions = {"uniform", "zipf", "constant",
                                                            "sorted"};

std::string listText(const std::vector<int64_t>& numbers) {
  return numbers.empty() ? "[]" : join(numbers, ",");
}

std::string listText(const std::vector<Expr>& sizes) {
  std::vector<std::string> texts;
  for (const Expr& size : sizes) texts.push_back(size.text());
  return sizes.empty() ? "[]" : shellWord(join(texts, ","));
}

template <typename Work>
std::string sizesText(const Work& work, bool hasShape) {
  std::string out =
      hasShape ? fmt::format("{} --shape {}", work.op, listText(work.shape)) : work.op;
  std::vector<std::string> names;
  for (const auto& [name, value] : work.arguments) names.push_back(name);
  // Engineers say a product's sizes in this order.
  if (!hasShape)
    std::ranges::stable_sort(
        names, {}, [](const std::string& name) { return std::string_view("m n k").find(name); });
  for (const std::string& name : names)
    out += fmt::format(" --{} {}", name, listText(work.arguments.at(name)));
  return out + fmt::format(" --dtype {}", nameOf(work.type));
}

Result<DataType> typeOf(const Json& json) {
  const std::string name = json.value("dtype", "float32");
  if (const auto type = parseDataType(name)) return *type;
  return fail(Errc::BadDtype, "'{}' is not a data type", name);
}

}  // namespace

std::string_view nameOf(Distribution distribution) {
  return kDistributions[static_cast<size_t>(distribution)];
}

Result<Distribution> parseDistribution(std::string_view name) {
  for (size_t i = 0; i < kDistributions.size(); ++i) {
    if (equalsIgnoringCase(kDistributions[i], name)) return static_cast<Distribution>(i);
  }
  return fail(Errc::BadWorkload,
              "'{}' is not a distribution; use uniform, zipf, constant or sorted", name);
}

std::string Workload::text() const {
  std::string out = sizesText(*this, operands.empty());
  for (const std::string& name : switches) out += " --" + name;
  if (distribution != Distribution::Uniform) {
    out += fmt::format(" --distribution {}", nameOf(distribution));
  }
  if (seed != 1) out += fmt::format(" --seed {}", seed);
  for (const auto& [name, file] : inputs) {
    out += " --input " + shellWord(name + "=" + file.path.string());
  }
  return out;
}

std::string FreeWorkload::text() const { return sizesText(*this, hasShape); }

void to_json(Json& json, const Workload& work) {
  json = {{"op", work.op},
          {"shape", work.shape},
          {"dtype", nameOf(work.type)},
          {"arguments", work.arguments},
          {"distribution", nameOf(work.distribution)},
          {"seed", work.seed}};
  for (const auto& [name, file] : work.inputs) {
    json["inputs"][name] = {{"path", file.path.string()}, {"hash", file.hash}};
  }
  // The text is a database's key, so a workload that has neither must not name them.
  if (!work.switches.empty()) json["switches"] = work.switches;
  for (const auto& [name, shape, type] : work.operands)
    json["operands"].push_back({{"name", name}, {"shape", shape}, {"dtype", nameOf(type)}});
}

Result<Workload> workloadFromJson(const Json& json) try {
  Workload work{.op = json.at("op"), .shape = integersOf(json.at("shape"))};
  work.type = TS_TRY(typeOf(json));
  const Json arguments = json.value("arguments", Json::object());
  for (const auto& [name, value] : arguments.items()) work.arguments[name] = integersOf(value);
  work.distribution = TS_TRY(parseDistribution(json.value("distribution", "uniform")));
  work.seed = integerOf(json.value("seed", Json(1)));
  const Json inputs = json.value("inputs", Json::object());
  for (const auto& [name, file] : inputs.items()) {
    work.inputs[name] = {file.at("path").get<std::string>(), file.at("hash")};
  }
  work.switches = json.value("switches", std::set<std::string>());
  for (const Json& operand : json.value("operands", Json::array())) {
    const DataType type = TS_TRY(typeOf(operand));
    work.operands.push_back({operand.at("name"), integersOf(operand.at("shape")), type});
  }
  return work;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope
