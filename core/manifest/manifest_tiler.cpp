#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/text.h"
#include "manifest/ascend_wrapper.h"
#include "manifest/tiler_command.h"
#include "op/tensor_file.h"
#include "source/cpp_types.h"

namespace tilescope {
namespace {

using Role = TensorSpec::Role;

constexpr int64_t kMostBlocks = int64_t{1} << 24;
// More would make the drawing of work per core a blur.
constexpr int64_t kMostDrawnBlocks = 4096;

std::vector<std::string> textsOf(const std::vector<int64_t>& numbers) {
  std::vector<std::string> texts;
  for (const int64_t number : numbers) texts.push_back(std::to_string(number));
  return texts;
}

/// Its `initial` is the legal value nearest to the manifest's default.
Result<Knob> knobOf(const Manifest::Knob& declared, const Scope& scope) {
  Knob knob{.name = declared.name,
            .help = Message::verbatim(declared.help),
            .origin = Origin::Manifest,
            .choices = textsOf(declared.values),
            .worthTrying = textsOf(declared.worthTrying)};
  const int64_t wanted = TS_TRY(declared.initial.evaluate(scope));
  if (!declared.values.empty()) {
    const auto distance = [&](int64_t value) { return std::abs(1.0L * value - wanted); };
    knob.initial = std::to_string(std::ranges::min(declared.values, {}, distance));
    return knob;
  }
  knob.step = TS_TRY(declared.step->evaluateAtLeast(1, scope));
  knob.min =
      saturatingMul(ceilDiv(TS_TRY(declared.min->evaluateAtLeast(0, scope)), knob.step), knob.step);
  knob.max = TS_TRY(declared.max->evaluateAtLeast(knob.min, scope)) / knob.step * knob.step;
  knob.initial = std::to_string(std::clamp(wanted, knob.min, knob.max) / knob.step * knob.step);
  return knob;
}

/// A project's build says more of a tensor whose DTYPE_NAME it sets.
void addProjectMacros(const Manifest& manifest, const std::string& name, const std::string& text,
                      std::vector<std::string>& defines) {
  constexpr std::string_view kPrefix = "DTYPE_";
  const auto type = parseCppType(text);
  if (!name.starts_with(kPrefix) || !type) return;
  for (const auto& [other, value] :
       {std::pair("ORIG_" + name, geNameOf(*type)),
        std::pair("FORMAT_" + name.substr(kPrefix.size()), std::string_view("FORMAT_ND"))}) {
    if (std::ranges::count(manifest.macros, other, &Manifest::Macro::name) == 0)
      defines.push_back(fmt::format("{}={}", other, value));
  }
}

/// The values that a Python reference may ask for.
std::string scriptNamesOf(const Workload& work, const Scope& scope,
                          const std::vector<RecordValue>& members) {
  Json names(scope.numbers);
  names["shape"] = work.shape;
  names["dtype"] = nameOf(work.type);
  for (const auto& [name, values] : work.arguments) {
    if (values.size() != 1) names[name] = values;
  }
  for (const RecordValue& member : members) {
    if (member.parts.empty())
      names[member.name] = isFloating(member.type) ? Json(member.fraction) : Json(member.whole);
  }
  return compactJson(names);
}

class ManifestTiler final : public Tiler {
 public:
  explicit ManifestTiler(Manifest manifest)
      : manifest_(std::move(manifest)), command_(manifest_.command) {}

  std::vector<OperatorArgument> arguments() const override {
    std::vector<OperatorArgument> all;
    for (const Manifest::Argument& argument : manifest_.arguments) {
      all.push_back({argument.name, Message::verbatim(argument.help), !argument.initial});
    }
    return all;
  }

  Workload example() const override {
    const bool takesFloat = std::ranges::count(manifest_.types, DataType::Float32) > 0;
    return {manifest_.name, manifest_.exampleShape,
            takesFloat ? DataType::Float32 : manifest_.types.front()};
  }

  /// An output's file holds its expected values.
  std::vector<OperatorInput> inputs() const override {
    std::vector<OperatorInput> all;
    for (const ManifestTensor& tensor : manifest_.tensors) {
      if (tensor.role != Role::Workspace) all.push_back({tensor.name, all.empty() && !tensor.type});
    }
    return all;
  }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    if (std::ranges::count(manifest_.serves, node.type) == 0) return {};
    Workload work{manifest_.name, node.inputs.front().shape, node.inputs.front().type};
    for (const Manifest::Argument& argument : manifest_.arguments) {
      if (node.attributes.contains(argument.attribute)) {
        work.arguments[argument.name] = node.attributes.at(argument.attribute);
      } else if (argument.shapeOfInput >= 0 && argument.shapeOfInput < std::ssize(node.inputs)) {
        work.arguments[argument.name] = node.inputs[argument.shapeOfInput].shape;
      }
    }
    return std::vector<Match>{{work}};
  }

  Result<Workload> normalise(Workload work) const override {
    if (std::ranges::count(manifest_.types, work.type) == 0) {
      return fail(Errc::BadDtype, "{} does not take {}; {} lists its dtypes", manifest_.name,
                  nameOf(work.type), manifest_.file.filename().string());
    }
    for (const Manifest::Argument& argument : manifest_.arguments) {
      if (argument.initial) work.arguments.try_emplace(argument.name, *argument.initial);
    }
    const Scope scope = TS_TRY(sizesOf(work));
    // The manifest's outputs belong to its own inputs.
    const bool hasOtherFiles = std::ranges::any_of(work.inputs, [&](const auto& given) {
      const auto own = std::ranges::find(manifest_.tensors, given.first, &ManifestTensor::name);
      return own != manifest_.tensors.end() && own->role == Role::Input &&
             own->file != given.second;
    });
    std::vector<TensorSpec> specs;
    for (const ManifestTensor& tensor : manifest_.tensors) {
      if (tensor.role == Role::Workspace) continue;
      specs.push_back(TS_TRY(planTensor(tensor, work, scope, specs)));
      if (tensor.file && (tensor.role == Role::Input || !hasOtherFiles)) {
        if (work.inputs.emplace(tensor.name, *tensor.file).second) {
          TS_TRY(checkTensorFile(tensor.file->path, specs.back()));
        }
      }
      if (tensor.role == Role::Output && !work.inputs.contains(tensor.name) &&
          manifest_.kernel.oracle == UserKernel::Oracle::Files) {
        return fail(Errc::BadWorkload, "other inputs give another {}; add {} {}=FILE", tensor.name,
                    RequestField{"input"}, tensor.name);
      }
    }
    return work;
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    // `plan` meets the same error, and reports it.
    std::ignore = scopeWithKnobs(work, soc, knobs);
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    KnobSet knobs(config);
    Scope scope = TS_TRY(scopeWithKnobs(work, soc, knobs));
    for (const auto& [name, rule] : manifest_.constraints) {
      if (TS_TRY(rule.evaluate(scope)) != 0) continue;
      return fail(Errc::Constraint, "{} does not hold: {}", name, rule.filledIn(scope));
    }
    TilerAnswer answer = TS_TRY(manifest_.command.empty() ? evaluate(scope)
                                                          : command_.ask(work, soc, config, scope));
    TS_TRY(checkAnswer(answer, soc));

    Plan plan{.blockDim = answer.blocks,
              .buffers = std::move(answer.buffers),
              .warnings = std::move(answer.warnings),
              .workPerCore = std::move(answer.workPerBlock),
              .workUnit = "items"};
    TS_TRY(appendRecord(answer.members, 1, plan));
    const int64_t tilingBytes = std::ssize(plan.launch.tiling);
    const std::vector<RecordValue> scalars =
        TS_TRY(evaluateRecord(manifest_.ascend.scalars, scope));
    const int64_t scalarsAt = TS_TRY(appendRecord(scalars, scalars.empty() ? 1 : 8, plan));
    plan.fields.push_back({"block_dim", answer.blocks, answer.blocksReason, Origin::Manifest});
    TS_TRY(planLaunch(work, scope, answer.threads, plan));
    if (manifest_.ascend.isPresent) {
      for (std::string& define :
           TS_TRY(wrapperDefines(manifest_, work.type, scope, tilingBytes, scalarsAt)))
        plan.launch.defines.push_back(std::move(define));
    }
    if (manifest_.kernel.oracle == UserKernel::Oracle::Script) {
      answer.members.insert(answer.members.end(), scalars.begin(), scalars.end());
      plan.launch.scriptNames = scriptNamesOf(work, scope, answer.members);
    }
    warnOf(work, soc, plan);
    return plan;
  }

 private:
  static Status checkAnswer(const TilerAnswer& answer, const Soc& soc) {
    if (answer.blocks < 0 || answer.blocks > kMostBlocks || answer.threads < 1) {
      return fail(Errc::BadLaunch, "a launch has 0 to {} blocks of 1 or more threads, not {} of {}",
                  kMostBlocks, answer.blocks, answer.threads);
    }
    for (const CoreBuffer& buffer : answer.buffers) {
      if (buffer.bytes < 0) return fail(Errc::BadLaunch, "the buffer {} is negative", buffer.name);
    }
    // A kernel that needs no scratch may take that too.
    const int64_t room =
        std::max(soc.usableUbBytes(), soc.runsAscendC ? wholeUbBytes(soc.architecture) : 0);
    if (totalBytes(answer.buffers) <= room) return {};
    return fail(Errc::UbOverflow, "the buffers must fit in UB, but they take {} B, and {} has {} B",
                totalBytes(answer.buffers), soc.name, room);
  }

  Result<Scope> sizesOf(const Workload& work) const {
    Scope scope = scopeOf(work);
    for (const auto& [name, formula] : manifest_.sizes) {
      const int64_t value = TS_TRY(formula.evaluate(scope));
      scope.numbers[name] = value;
    }
    return scope;
  }

  Result<Scope> scopeWithKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const {
    Scope scope = TS_TRY(sizesOf(work));
    addToScope(soc, scope);
    for (const Manifest::Knob& declared : manifest_.knobs) {
      const Knob knob = TS_TRY(knobOf(declared, scope));
      scope.numbers[knob.name] = std::stoll(knobs.choice(knob, knob.initial));
    }
    return scope;
  }

  Result<TilerAnswer> evaluate(Scope& scope) const {
    TilerAnswer answer;
    answer.members = TS_TRY(evaluateRecord(manifest_.members, scope));
    for (const Manifest::Buffer& buffer : manifest_.buffers) {
      const int64_t bytes = TS_TRY(buffer.bytes.evaluateAtLeast(0, scope));
      const int64_t copies = TS_TRY(buffer.copies.evaluateAtLeast(0, scope));
      if (bytes > 0 && copies > 0) answer.buffers.push_back({buffer.name, bytes, copies});
    }
    answer.blocks = TS_TRY(manifest_.blocks->evaluate(scope));
    answer.blocksReason = Message::verbatim(manifest_.blocks->filledIn(scope));
    answer.threads = TS_TRY(manifest_.threads->evaluate(scope));
    if (!manifest_.items || answer.blocks > kMostDrawnBlocks) return answer;
    const int64_t each = TS_TRY(manifest_.itemsPerBlock->evaluateAtLeast(0, scope));
    int64_t left = TS_TRY(manifest_.items->evaluateAtLeast(0, scope));
    for (int64_t block = 0; block < answer.blocks; ++block) {
      left -= answer.workPerBlock.emplace_back(std::min(each, left));
    }
    if (left > 0) answer.warnings.emplace_back("{} items are left to no block", left);
    return answer;
  }

  Status planLaunch(const Workload& work, const Scope& scope, int64_t threads, Plan& plan) const {
    Launch& launch = plan.launch;
    const Scope sizes = TS_TRY(sizesOf(work));
    for (const ManifestTensor& tensor : manifest_.tensors) {
      if (tensor.isCleared) launch.steps.push_back({.cleared = std::ssize(launch.tensors)});
      launch.tensors.push_back(TS_TRY(planTensor(
          tensor, work, tensor.role == Role::Workspace ? scope : sizes, launch.tensors)));
    }
    if (plan.blockDim > 0) {
      launch.steps.push_back(
          {manifest_.entry, plan.blockDim, plan.ubBytes(), plan.ubBytes(), threads});
    }
    launch.defines = {fmt::format("TS_DTYPE_{}=1", upperCase(nameOf(work.type)))};
    for (const Manifest::Knob& knob : manifest_.knobs) {
      if (knob.define.empty()) continue;
      launch.defines.push_back(fmt::format("{}={}", knob.define, scope.numbers.at(knob.name)));
    }
    for (const auto& [name, pattern] : manifest_.macros) {
      const std::string text = TS_TRY(pattern.fill(scope, work.type));
      launch.defines.push_back(fmt::format("{}={}", name, text));
      addProjectMacros(manifest_, name, text, launch.defines);
    }
    return {};
  }

  void warnOf(const Workload& work, const Soc& soc, Plan& plan) const {
    if (plan.blockDim < soc.cores) {
      plan.warnings.emplace_back("{} of {} cores are idle", soc.cores - plan.blockDim, soc.cores);
    }
    if (manifest_.kernel.oracle != UserKernel::Oracle::DefaultConfig) return;
    for (const ManifestTensor& tensor : manifest_.tensors) {
      if (tensor.role != Role::Output || work.inputs.contains(tensor.name)) continue;
      plan.warnings.emplace_back(
          "{} is only compared with the default config's, so a fault that they share is missed",
          tensor.name);
    }
  }

  Manifest manifest_;
  TilerCommand command_;
};

}  // namespace

Scope scopeOf(const Workload& work) {
  Scope scope{{{"rank", std::ssize(work.shape)},
               {"elements", saturatingProduct(work.shape)},
               {"element_bytes", bytesOf(work.type)}},
              work.arguments};
  for (const auto& [name, values] : work.arguments) scope.numbers[name] = saturatingProduct(values);
  scope.lists["shape"] = work.shape;
  return scope;
}

void addToScope(const Soc& soc, Scope& scope) {
  scope.numbers.insert({{"soc_cores", soc.cores},
                        {"soc_cube_cores", soc.cube.cores},
                        {"soc_ub_bytes", soc.usableUbBytes()},
                        {"is_ascend", soc.kind == Soc::Kind::Ascend ? 1 : 0},
                        {"is_gpu", soc.kind == Soc::Kind::Gpu ? 1 : 0},
                        {"is_host", soc.kind == Soc::Kind::Host ? 1 : 0}});
}

Operator makeOperator(Manifest manifest) {
  Operator op{.name = manifest.name,
              .userKernel = std::make_shared<const UserKernel>(std::move(manifest.kernel)),
              .manifest = manifest.file};
  manifest.kernel = {.oracle = op.userKernel->oracle};
  op.tiler = std::make_shared<const ManifestTiler>(std::move(manifest));
  return op;
}

}  // namespace tilescope
