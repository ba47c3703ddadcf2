#include "manifest/ascend_wrapper.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "source/cpp_types.h"
#include "source/entries.h"
#include "source/host_code.h"

namespace tilescope {
namespace {

constexpr std::string_view kPrelude =
#include "ascend_prelude.asc.inc"
    ;
constexpr std::string_view kLibraryTilings =
#include "tilings.h.inc"
    ;

// `TsEnter` is a template, so that only the call that the entry takes is compiled.
constexpr const char* kWrapper = R"(
#pragma pop_macro("KERNEL_TASK_TYPE_DEFAULT")
{structs}#ifdef __NPU_ARCH__
{line}template <typename... A> __aicore__ auto TsTakes(int, A... a) -> decltype(TS_ENTRY(a...), char());
template <typename... A> __aicore__ long TsTakes(long, A...);
template <typename Address> __aicore__ inline void TsEnter({parameters}) {{
{body}}}
#endif
#if TS_CANN_MAJOR >= 9
extern "C" __global__ {qualifier} void {name}({parameters}) {{
#else
extern "C" __global__ __aicore__ void {name}({parameters}) {{
  KERNEL_TASK_TYPE_DEFAULT({kind});
#endif
#ifdef __NPU_ARCH__
{line}  TsEnter<ts_wrapper::Address>({arguments});
#endif
}}
)";

std::string arrayOf(int64_t count) { return count > 0 ? fmt::format("[{}]", count) : ""; }

/// The cores that a kernel runs on, in the words of CANN 9, of CANN 8, and of our plug-ins.
struct CoreChoice {
  const char* qualifier;
  const char* taskType;
  const char* definition = "";
};

CoreChoice chooseCores(std::string_view source) {
  std::vector<CppToken> tokens = tokenise(source);
  for (size_t i = 0, count = tokens.size(); i < count; ++i) {
    if (tokens[i].isDirective())
      std::ranges::move(tokeniseDirective(tokens[i]), std::back_inserter(tokens));
  }
  const auto hasAny = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return hasToken(tokens, word); });
  };
  const bool registers = hasAny({"REGIST_MATMUL_OBJ"});
  const bool isMarked = hasAny({"__cube__", "KERNEL_TYPE_AIC_ONLY", "ASCENDC_CUBE_ONLY"});
  if (hasAny({"Mmad", "MatmulImpl"}) ? isMarked || !hasAny({"VECIN", "VECOUT", "VECCALC"})
                                     : registers && isMarked)
    return {"__cube__", "KERNEL_TYPE_AIC_ONLY", "#define TS_CUBE_CORE\n"};
  if (registers) return {"__mix__(1, 2)", "KERNEL_TYPE_MIX_AIC_1_2", "#define TS_MIXED_CORES\n"};
  // A chip's SyncAll needs a launch of the mixed kind.
  if (hasAny({"SyncAll"})) return {"__mix__(0, 1)", "KERNEL_TYPE_MIX_AIV_1_0"};
  return {"__vector__", "KERNEL_TYPE_AIV_ONLY"};
}

/// Writes each struct once, after those that it holds.
class StructWriter {
 public:
  void add(const std::string& name, const std::vector<RecordMember>& members) {
    if (libraryTilings().findStruct(name) != nullptr || written_.contains(name)) return;
    std::string fields;
    for (const RecordMember& member : members) {
      std::string type(cppNameOf(member.type));
      if (member.values.empty()) {
        type = member.structName.empty() ? name + "_" + member.name : member.structName;
        add(type, member.fields);
      }
      fields += fmt::format("  {} {}{};\n", type, member.name, arrayOf(member.count));
    }
    write(name, fields);
  }

  /// One that the kernel declares itself is left out.
  Status addHostStructs(const Declarations& header, const Declarations& kernel) {
    for (const StructDeclaration& declared : header.structs()) {
      if (!declared.isHostOnly || written_.contains(declared.name) ||
          kernel.findStruct(declared.name) != nullptr)
        continue;
      std::string fields;
      for (const auto& [name, type, count] : declared.fields) {
        if (count < 0)
          return fail(Errc::BadManifest, "the size of the array {} of {} is not understood", name,
                      declared.name);
        fields += fmt::format("  {} {}{};\n", type, name, arrayOf(count));
      }
      write(declared.name, fields);
    }
    return {};
  }

  std::string text;

 private:
  void write(const std::string& name, const std::string& fields) {
    written_.insert(name);
    text += fmt::format("struct {} {{\n{}}};\n", name, fields);
  }

  std::set<std::string> written_;
};

/// The statements that call the entry.
class CallWriter {
 public:
  CallWriter(const Manifest& manifest, std::string line)
      : manifest_(manifest), line_(std::move(line)) {}

  std::string body() const {
    std::string text;
    for (size_t i = 0; i < manifest_.tensors.size(); ++i) {
      if (!manifest_.tensors[i].hasSystemPart) continue;
      text += fmt::format("  AscendC::SetSysWorkspaceForce(tsTensor{0});\n  tsTensor{0} += {1};\n",
                          i, kSystemWorkspaceBytes);
    }
    if (!manifest_.ascend.scalars.empty())
      text +=
          "  TsScalars tsScalars;\n  ts_wrapper::load(tsScalars, tsRecord + TS_SCALARS_AT, sizeof "
          "tsScalars);\n";
    if (manifest_.ascend.parameters) return text + call(*manifest_.ascend.parameters);
    // With no list, an entry takes every tensor and the tiling, and may leave out what it has no
    // use for at the end.
    std::vector<std::string> names;
    for (const ManifestTensor& tensor : manifest_.tensors) names.push_back(tensor.name);
    for (size_t count = names.size(); count > 0; --count) {
      const std::string arguments = argumentsFor(std::span(names).first(count));
      text += fmt::format("{0}  if constexpr (sizeof(TsTakes(0, {1})) == 1) TS_ENTRY({1}); else\n",
                          line_, arguments);
      if (manifest_.tensors[count - 1].role != TensorSpec::Role::Workspace) break;
    }
    names.emplace_back();
    return text + call(names);
  }

 private:
  /// An empty name is the tiling too, which a tensor's name cannot hide.
  std::string argumentFor(const std::string& name) const {
    if (const int64_t index = indexOfTensor(manifest_.tensors, name); index >= 0)
      return fmt::format("Address{{tsTensor{}}}", index);
    const auto& scalars = manifest_.ascend.scalars;
    const auto scalar = std::ranges::find(scalars, name, &RecordMember::name);
    if (scalar == scalars.end())
      return name == "null"
                 ? "Address{nullptr}"
                 : "ts_wrapper::Record<TS_TILING_BYTES + 0 * sizeof(Address)>{{tsRecord}}";
    if (scalar->values.empty() || scalar->count > 0) {
      return fmt::format(
          "ts_wrapper::Record<sizeof tsScalars.{0}>{{{{tsRecord + TS_SCALARS_AT + "
          "__builtin_offsetof(TsScalars, {0})}}}}",
          name);
    }
    return fmt::format(
        fmt::runtime(scalar->type == DataType::Float32 ? "ts_wrapper::Fraction{{tsScalars.{}}}"
                                                       : "tsScalars.{}"),
        name);
  }

  std::string argumentsFor(std::span<const std::string> names) const {
    std::vector<std::string> arguments;
    for (const std::string& name : names) arguments.push_back(argumentFor(name));
    return join(arguments, ", ");
  }

  std::string call(std::vector<std::string> names) const {
    const std::string arguments = argumentsFor(names);
    if (names.empty()) return line_ + "  TS_ENTRY();\n";
    std::ranges::replace(names, std::string(), std::string("tiling"));
    return fmt::format(
        "  {{\n{0}  static_assert(sizeof(TsTakes(0, {1})) == 1, \"there is no entry {2} that takes "
        "({3}); "
        "list its parameters, in their order, under [ascend_c]\");\n{0}  TS_ENTRY({1});\n  }}\n",
        line_, arguments, manifest_.entry, join(names, ", "));
  }

  const Manifest& manifest_;
  std::string line_;
};

}  // namespace

const Declarations& libraryTilings() {
  static const Declarations kTilings(kLibraryTilings);
  return kTilings;
}

Result<std::string> wrapAscendSource(const Manifest& manifest, const std::string& source,
                                     const std::string& hostHeader, const WrapperPlace& place) {
  StructWriter structs;
  const std::string deviceCode = withoutHostCode(source);
  const std::string kernel = withCallableEntries(deviceCode);
  // Most kernels need no struct of the host, and so need not be parsed.
  const bool needsStructs = !hostHeader.empty() || !manifest.ascend.tilingStruct.empty();
  const Declarations declared(needsStructs ? std::string_view(kernel) : "");
  TS_TRY(structs.addHostStructs(Declarations(hostHeader), declared));
  if (const std::string& name = manifest.ascend.tilingStruct; !name.empty()) {
    if (declared.findStruct(name) == nullptr) structs.add(name, manifest.members);
    structs.text += fmt::format("using TsDefaultTiling = struct {};\n", name);
  }
  // Only their layout counts, and the kernel may declare structs of the same names.
  StructWriter scalars;
  if (!manifest.ascend.scalars.empty()) scalars.add("TsScalars", manifest.ascend.scalars);

  std::vector<std::string> names;
  for (size_t i = 0; i < manifest.tensors.size(); ++i)
    names.push_back(fmt::format("tsTensor{}", i));
  names.emplace_back("tsRecord");
  const std::string parameters = "GM_ADDR " + join(names, ", GM_ADDR ");
  const std::string line = fmt::format("#line {} {}\n", place.line, compactJson(place.file));
  const CoreChoice cores = chooseCores(deviceCode);
  const std::string declarations =
      scalars.text.empty()
          ? ""
          : "namespace ts_wrapper {\n" + scalars.text + "}\nusing ts_wrapper::TsScalars;\n";
  return cores.definition + ("#line 1 \"prelude\"\n" + std::string(kPrelude)) + line +
         structs.text + kernel + line +
         fmt::format(fmt::runtime(kWrapper), fmt::arg("structs", declarations),
                     fmt::arg("line", line), fmt::arg("body", CallWriter(manifest, line).body()),
                     fmt::arg("qualifier", cores.qualifier), fmt::arg("kind", cores.taskType),
                     fmt::arg("name", kWrapperEntry), fmt::arg("parameters", parameters),
                     fmt::arg("arguments", join(names, ", ")));
}

Result<std::vector<std::string>> wrapperDefines(const Manifest& manifest, DataType type,
                                                const Scope& scope, int64_t tilingBytes,
                                                int64_t scalarsAt) {
  const Manifest::AscendC& ascend = manifest.ascend;
  std::vector<std::string> defines = {"TS_ENTRY=" + TS_TRY(ascend.entry.fill(scope, type)),
                                      fmt::format("TS_TILING_BYTES={}", tilingBytes)};
  if (!ascend.scalars.empty()) defines.push_back(fmt::format("TS_SCALARS_AT={}", scalarsAt));
  if (!ascend.hasAutoSync) defines.emplace_back("TS_AUTO_SYNC=0");
  if (ascend.tilingKey) {
    const int64_t key = TS_TRY(ascend.tilingKey->evaluateAtLeast(0, scope));
    defines.push_back(fmt::format("TILING_KEY_VAR={}ULL", key));
  }
  return defines;
}

}  // namespace tilescope
