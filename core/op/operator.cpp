#include "op/operator.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/text.h"
#include "op/remedy.h"

namespace tilescope {
namespace {

// Leaves the tilers room to multiply by an element size and to align without overflow.
constexpr int64_t kMaxElements = int64_t{1} << 56;

Status checkExtents(std::string_view what, std::vector<int64_t> extents) {
  if (std::ranges::any_of(extents, [](int64_t extent) { return extent < 0; })) {
    return fail(Errc::BadWorkload, "{} {} has a negative size", what, join(extents, ","));
  }
  std::erase(extents, 0);
  if (saturatingProduct(extents) > kMaxElements) {
    return fail(Errc::Overflow, "{} {} has too many elements", what, join(extents, ","));
  }
  return {};
}

}  // namespace

std::optional<Result<Json>> Tiler::answer(const Json& /*request*/, const Soc& /*soc*/) const {
  return std::nullopt;
}

Result<Operator> OperatorSet::find(std::string_view name) const {
  std::vector<std::string> names;
  for (const Operator& op : operators_) {
    if (equalsIgnoringCase(op.name, name)) return op;
    names.push_back(op.name);
  }
  return fail(Errc::UnknownOp, "there is no operator '{}'{}", name, suggestionFor(name, names));
}

Result<OperatorSet> OperatorSet::with(Operator added) const {
  if (const auto same = find(added.name); same && !same->yieldsName) {
    return fail(Errc::BadManifest, "{}: {} is built in; choose another name",
                added.manifest.string(), added.name);
  }
  std::vector<Operator> operators = operators_;
  std::erase_if(operators, [&](const Operator& op) { return op.name == added.name; });
  operators.insert(operators.begin(), std::move(added));
  return OperatorSet(std::move(operators));
}

Result<Workload> OperatorSet::normalise(Workload work) const {
  const Operator op = TS_TRY(find(work.op));
  work.op = op.name;
  TS_TRY(checkExtents("the shape", work.shape));
  const auto declared = op.tiler->arguments();
  for (const OperatorArgument& argument : declared) {
    if (argument.required && !work.arguments.contains(argument.name)) {
      return fail(Errc::BadWorkload, "{} needs {}: {}", op.name, RequestField{argument.name},
                  argument.help);
    }
  }
  for (const auto& [name, value] : work.arguments) {
    if (std::ranges::count(declared, name, &OperatorArgument::name) == 0) {
      return fail(Errc::BadWorkload, "{} takes no {}", op.name, RequestField{name});
    }
  }
  for (const std::string& name : work.switches) {
    const auto argument = std::ranges::find(declared, name, &OperatorArgument::name);
    if (argument == declared.end() || !argument->isSwitch)
      return fail(Errc::BadWorkload, "{} takes no {}", op.name, RequestField{name});
  }
  return op.tiler->normalise(std::move(work));
}

Result<std::vector<Match>> OperatorSet::match(const NodeView& node) const {
  if (!node.inputs.empty() && !node.outputs.empty()) {
    for (const Operator& op : operators_) {
      std::vector<Match> matches = TS_TRY(op.tiler->match(node));
      for (Match& each : matches) {
        if (!node.hasFreeSizes) each.workload = TS_TRY(normalise(each.workload));
      }
      if (!matches.empty()) return matches;
    }
  }
  return fail(Errc::NoKernel, "Tilescope has no kernel for {}", node.type);
}

Tiling tileWith(const Tiler& tiler, const Workload& work, const Soc& soc, const Config& chosen) {
  KnobSet knobs(chosen);
  tiler.declareKnobs(work, soc, knobs);
  const Result<Config> config = knobs.config();
  Result<Plan> plan = config ? tiler.plan(work, soc, *config) : Failure(config.error());
  if (plan && soc.ubBlockBytes != 32) {
    plan->warnings.emplace_back("{} has UB blocks of {} bytes, but the tilers assume 32", soc.name,
                                soc.ubBlockBytes);
  }
  if (plan && plan->launch.programs.empty()) plan->launch.programs = {work.op};
  return {work, soc, knobs.knobs(), config.value_or(chosen), std::move(plan)};
}

Result<Tiling> OperatorSet::tile(const Workload& work, const Soc& soc, const Config& chosen) const {
  const Workload normal = TS_TRY(normalise(work));
  const auto tiler = TS_TRY(find(normal.op)).tiler;
  Tiling tiling = tileWith(*tiler, normal, soc, chosen);
  // The check of a knob's range has named the nearest value already.
  if (tiling.plan || tiling.plan.error().code == Errc::BadKnob) return tiling;
  // A tiler's command that fails or hangs has refused nothing, and would only do so again.
  if (tiling.plan.error().code == Errc::TilerFailed) return tiling;
  // No knob helps on a chip that the operator lacks.
  if (tiling.plan.error().code == Errc::Unsupported) return tiling;
  tiling.oversized = planOversized(*tiler, tiling);
  tiling.nearest = nearestLegal(*tiler, tiling, chosen);
  if (tiling.nearest) {
    Message& message = tiling.plan.error().message;
    message = Message("{}; try {}", message, tiling.nearest->first + "=" + tiling.nearest->second);
  }
  return tiling;
}

Result<Json> OperatorSet::answer(const Json& request, const Soc& soc) const try {
  for (const Operator& op : operators_) {
    if (auto result = op.tiler->answer(request, soc)) return std::move(*result);
  }
  return fail(Errc::UnknownOp, "there is no operator {}", compactJson(request.at("op")));
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope
