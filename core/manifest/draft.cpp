#include "manifest/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "manifest/ascend_wrapper.h"
#include "manifest/operator_project.h"
#include "source/cpp_types.h"
#include "source/entries.h"
#include "source/source_text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Parameter = KernelEntry::Parameter;

constexpr std::string_view kGapMark = "# TODO: ";
constexpr std::string_view kReferenceDraft = R"(import numpy as np


def reference({}):
    """Returns what the kernel must compute: {}."""
    raise NotImplementedError("write the reference, or give each output a file")
)";

std::string inQuotes(std::string_view text) { return compactJson(std::string(text)); }

std::string tomlList(std::vector<std::string> items) {
  std::ranges::transform(items, items.begin(), inQuotes);
  return "[" + join(items, ", ") + "]";
}

std::string gap(std::string_view what) { return fmt::format("  {}{}", kGapMark, what); }

bool nameHas(const Parameter& parameter, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](auto word) { return lowerCase(parameter.name).find(word) != std::string::npos; });
}

/// The arguments of the first call of a macro or a function whose name ends so, and for which
/// `accepts` holds.
template <typename Accepts>
std::vector<CppTokens> findCall(CppTokens tokens, std::string_view ending, const Accepts& accepts) {
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (!tokens[at].text.ends_with(ending) || tokens[at + 1] != "(") continue;
    std::vector<CppTokens> arguments = splitTokens(insideOf(tokens, at + 1));
    if (!arguments.empty() && !arguments.front().empty() && accepts(arguments)) return arguments;
  }
  return {};
}

std::vector<CppTokens> findCall(CppTokens tokens, std::string_view ending) {
  return findCall(tokens, ending, [](const auto& /*arguments*/) { return true; });
}

class Drafter {
 public:
  Drafter(const OperatorProject& project, const Declarations& source, const Declarations& host,
          KernelEntry entry, fs::path folder)
      : project_(project),
        source_(source),
        host_(host),
        entry_(std::move(entry)),
        folder_(std::move(folder)) {
    findTypes();
    for (size_t i = 0; i < entry_.parameters.size(); ++i) addParameter(i);
  }

  std::string manifest(const std::string& name,
                       const std::vector<std::string>& otherEntries) const {
    std::vector<std::string> types;
    for (const DataType type : types_) types.emplace_back(nameOf(type));
    std::string text = fmt::format("format = 1\nname = {}\n", inQuotes(name));
    if (!otherEntries.empty())
      text += fmt::format("# The source also has {}.\n", listText(otherEntries, 12));
    text += fmt::format("entry = {}\ndtypes = {}{}\nexample_shape = [1024]{}\n", entryLine(),
                        tomlList(types),
                        project_.tensors.empty() ? gap("the types that the kernel takes") : "",
                        gap("a shape that the kernel takes"));
    if (!project_.includeFolders.empty())
      text += "include_folders = " + pathList(project_.includeFolders) + "\n";
    text += fmt::format("\n[sources]\nascend_c = {}\n", inQuotes(pathTo(project_.source)));
    text += "\n[ascend_c]\nparameters = " + tomlList(parameters_) + "\n" + projectLines();
    text += section("macros", macroLines());
    text += section("inputs", inputs_.empty() ? "unused = 1\n" : inputs_);
    text += section("outputs", outputs_.empty() ? "result = \"elements\"" +
                                                      gap("name what the kernel writes") + "\n"
                                                : outputs_);
    text += section("lists", lists_) + section("workspaces", workspaces_) +
            section("scalars", scalars_) + scalarStructs_;
    const StructDeclaration* tiling = tilingStruct();
    if (tiling != nullptr) text += structSection("tiling", *tiling, 0);
    if (tiling == nullptr && std::ranges::count(parameters_, "tiling") > 0)
      text += "\n[tiling]" + gap("its struct was not found; list the fields") + "\n";
    return text +
           fmt::format("\n[launch]\nblocks = {}{}\n\n[check]\nreference = \"reference.py\"{}\n",
                       blocks(), gap("the number of cores to launch"),
                       gap("write the function in this script"));
  }

  std::string reference() const {
    return fmt::format(fmt::runtime(kReferenceDraft), join(inputNames_, ", "),
                       join(outputNames_, ", "));
  }

 private:
  static std::string section(std::string_view name, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n[{}]\n{}", name, lines);
  }
  std::string pathTo(const fs::path& path) const { return fs::proximate(path, folder_); }
  std::string pathList(const std::vector<fs::path>& paths) const {
    std::vector<std::string> texts;
    for (const fs::path& path : paths) texts.push_back(pathTo(path));
    return tomlList(texts);
  }

  /// The workload has the first tensor's type. It may vary if every other follows it, or is fixed.
  void findTypes() {
    const auto isKnown = [](DataType type) { return HostTensor::holdsNumbers(type); };
    const auto typed = std::ranges::find_if(project_.tensors, [&](const auto& tensor) {
      return !tensor.types.empty() && isKnown(tensor.types.front());
    });
    if (typed == project_.tensors.end()) return;
    leading_ = typed->types;
    types_ = {leading_.front()};
    const auto isSimple = [&](const OperatorProject::Tensor& tensor) {
      return tensor.types == leading_ ||
             std::ranges::adjacent_find(tensor.types, std::not_equal_to()) == tensor.types.end();
    };
    for (const DataType type : leading_) {
      if (std::ranges::all_of(project_.tensors, isSimple) && isKnown(type) &&
          std::ranges::count(types_, type) == 0)
        types_.push_back(type);
    }
  }

  /// Nothing if it is the workload's.
  std::optional<DataType> ownTypeOf(const OperatorProject::Tensor& tensor) const {
    return tensor.types.empty() || tensor.types == leading_ ? std::nullopt
                                                            : std::optional(tensor.types.front());
  }

  std::string uniqueName(std::string name, std::string_view suffix) {
    if (!isIdentifier(name)) name = "parameter";
    while (!names_.insert(name).second) name += suffix;
    return name;
  }

  /// With no definition, by its name, or else by being the last tensor.
  bool seemsOutput(size_t index) const {
    const auto isNamedSo = [](const Parameter& each) {
      return each.isPointer && nameHas(each, {"out", "dst", "result"});
    };
    if (std::ranges::any_of(entry_.parameters, isNamedSo))
      return isNamedSo(entry_.parameters[index]);
    return std::ranges::none_of(std::span(entry_.parameters).subspan(index + 1),
                                [](const Parameter& each) {
                                  return each.isPointer && !nameHas(each, {"workspace", "tiling"});
                                });
  }

  void addTensor(size_t index) {
    const Parameter& parameter = entry_.parameters[index];
    const bool isDefined = index < project_.tensors.size();
    OperatorProject::Tensor tensor =
        isDefined ? project_.tensors[index]
                  : OperatorProject::Tensor{parameter.name, seemsOutput(index)};
    if (const auto type = parseCppType(parameter.type);
        !isDefined && type && type != DataType::UInt8)
      tensor.types = {*type};
    const bool isInPlace =
        isDefined && tensor.isOutput && std::ranges::count(inputNames_, tensor.name) > 0;
    parameters_.push_back(uniqueName(tensor.name, "_out"));
    const std::string name =
        tensor.isList ? uniqueName(parameters_.back() + "_0", "_") : parameters_.back();
    if (tensor.isList)
      lists_ += fmt::format("{} = {}{}\n", parameters_.back(), tomlList({name}),
                            gap("the list's tensors"));
    (tensor.isOutput ? outputNames_ : inputNames_).push_back(name);
    const auto type = ownTypeOf(tensor);
    const std::string dtype =
        type ? ", dtype = " +
                   inQuotes(nameOf(HostTensor::holdsNumbers(*type) ? *type : DataType::UInt8))
             : "";
    (tensor.isOutput ? outputs_ : inputs_) +=
        isInPlace
            ? fmt::format("{} = {{ in_place_of = {} }}\n", name, inQuotes(tensor.name))
            : fmt::format(
                  "{} = {{ elements = \"elements\"{} }}{}\n", name, dtype,
                  gap(isDefined ? "its size"
                                : "its size and dtype, and whether it is an input or an output"));
  }

  void addParameter(size_t index) {
    const Parameter& parameter = entry_.parameters[index];
    const bool isTensor = index < project_.tensors.size() && index + 2 < entry_.parameters.size();
    const StructDeclaration* record = findStruct(parameter.type);
    const bool isValue =
        !parameter.isPointer && (record != nullptr || !parseCppType(parameter.type));
    const bool takesTiling = isValue || record != nullptr ||
                             (parameter.isPointer && nameHas(parameter, {"tiling"})) ||
                             (!project_.tensors.empty() && index + 1 == entry_.parameters.size());
    if (!isTensor && takesTiling && std::ranges::count(parameters_, "tiling") == 0 &&
        !isTemplateType(parameter.type)) {
      parameters_.emplace_back("tiling");
      tilingByType_ = record;
    } else if (!isTensor && parameter.isPointer && nameHas(parameter, {"workspace"}) &&
               workspaces_.empty()) {
      parameters_.emplace_back("workspace");
      workspaces_ = "workspace = { elements = 0, dtype = \"uint8\" }" +
                    gap("the bytes that the kernel itself needs") + "\n";
    } else if (parameter.isPointer) {
      addTensor(index);
    } else {
      parameters_.push_back(uniqueName(parameter.name, "_value"));
      if (record != nullptr)
        scalarStructs_ += structSection("scalars." + parameters_.back() + ".fields", *record, 0);
      if (record == nullptr) scalars_ += fieldLine({parameters_.back(), parameter.type});
    }
  }

  bool isTemplateType(const std::string& type) const {
    return std::ranges::count(entry_.templateParameters, type, &Parameter::name) > 0;
  }

  const StructDeclaration* findStruct(std::string_view name) const {
    for (const Declarations* each : {&source_, &host_, &libraryTilings()}) {
      if (const StructDeclaration* found = each->findStruct(name)) return found;
    }
    return nullptr;
  }

  /// The one that is registered for this operator, or else for any without a key, or else the last.
  const StructDeclaration* hostDefault() const {
    std::string own = entry_.name;
    std::erase(own, '_');
    for (const Declarations* each : {&host_, &source_}) {
      for (const bool isExact : {true, false}) {
        const auto registered =
            findCall(each->tokens(), "REGISTER_TILING_DATA_CLASS", [&](const auto& arguments) {
              const std::string_view op = arguments.front().back().text;
              return isExact ? equalsIgnoringCase(op, own)
                             : op.find('_') == std::string_view::npos && !op.ends_with("Op");
            });
        if (!registered.empty()) return each->findStruct(spell(registered.back()));
      }
      const auto last = std::find_if(each->structs().rbegin(), each->structs().rend(),
                                     [](const auto& declared) { return declared.isHostOnly; });
      if (last != each->structs().rend()) return &*last;
    }
    return nullptr;
  }

  const StructDeclaration* tilingStruct() const {
    if (tilingByType_ != nullptr || std::ranges::count(parameters_, "tiling") == 0)
      return tilingByType_;
    for (const char* macro : {"REGISTER_TILING_DEFAULT", "WITH_STRUCT"}) {
      const auto named = findCall(source_.tokens(), macro);
      if (const auto* found = named.empty() ? nullptr : findStruct(named.front().back().text))
        return found;
    }
    if (const StructDeclaration* found = hostDefault()) return found;
    const auto& own = source_.structs();
    const auto last = std::find_if(own.rbegin(), own.rend(), [](const auto& declared) {
      return lowerCase(declared.name).find("tiling") != std::string::npos;
    });
    return last != own.rend() ? &*last : nullptr;
  }

  static std::string fieldLine(const StructField& field) {
    const auto type = parseCppType(field.type);
    const bool isKnown = type && HostTensor::holdsNumbers(*type) && field.count >= 0;
    return fmt::format(
        "{} = {{ value = {}, dtype = {}{} }}{}\n", field.name,
        isKnown && isFloating(*type) ? "0.0" : "0",
        inQuotes(nameOf(isKnown ? *type : DataType::Int32)),
        field.count > 0 ? fmt::format(", count = {}", field.count) : "",
        gap(isKnown ? "its value" : "its value, and its type and size, which were not understood"));
  }

  /// A struct within it gets tables of its own, and so does each field after one, to keep the
  /// order.
  std::string structSection(const std::string& path, const StructDeclaration& declared,
                            int depth) const {
    constexpr int kDeepestStruct = 8;
    std::string text = "\n[" + path + "]\n";
    bool isInOwnTable = true;
    for (const StructField& field : declared.fields) {
      const StructDeclaration* inner = depth < kDeepestStruct ? findStruct(field.type) : nullptr;
      if (!isIdentifier(field.name) || text.size() > kMaxManifestBytes / 2) continue;
      const std::string own = path + "." + field.name;
      if (inner != nullptr && !inner->fields.empty()) {
        isInOwnTable = false;
        text += fmt::format("\n[{}]\nstruct = {}\n{}{}", own, inQuotes(inner->name),
                            field.count > 0 ? fmt::format("count = {}\n", field.count) : "",
                            structSection(own + ".fields", *inner, depth + 1));
      } else {
        text += isInOwnTable ? fieldLine(field) : asTable(own, fieldLine(field));
      }
    }
    return text;
  }

  /// `name = { a = 1, b = 2 }  # note` as a table of its own.
  static std::string asTable(const std::string& path, const std::string& line) {
    const size_t open = line.find('{');
    const size_t close = line.find('}');
    std::string text = "\n[" + path + "]" + line.substr(close + 1);
    for (const std::string_view pair :
         splitAt(std::string_view(line).substr(open + 1, close - open - 1), ","))
      text.append(pair).append("\n");
    return text;
  }

  std::string projectLines() const {
    std::string text = project_.hasAutoSync ? "" : "auto_sync = false\n";
    if (!project_.tilingHeaders.empty())
      text += "tiling_headers = " + pathList(project_.tilingHeaders) + "\n";
    if (const StructDeclaration* own = hostDefault(); own != nullptr && isIdentifier(own->name))
      text += "tiling_struct = " + inQuotes(own->name) + "\n";
    std::vector<int64_t> keys;
    findCall(source_.tokens(), "TILING_KEY_IS", [&](const auto& arguments) {
      const auto key = source_.evaluate(arguments.front());
      if (key && std::ranges::count(keys, *key) == 0) keys.push_back(*key);
      return false;
    });
    if (!keys.empty())
      text += fmt::format("tiling_key = {}{}\n", keys.front(), gap("one of " + join(keys, ", ")));
    return text;
  }

  std::string typeTextOf(const OperatorProject::Tensor& tensor) const {
    const auto type = ownTypeOf(tensor);
    return type && !cppNameOf(*type).empty() ? std::string(cppNameOf(*type)) : "{dtype}";
  }

  std::string macroLines() const {
    std::set<std::string> used;
    const auto collect = [&](CppTokens tokens) {
      for (const CppToken& token : tokens) {
        const std::string_view word = token.text.substr(token.text.starts_with("ORIG_") ? 5 : 0);
        if (word.starts_with("DTYPE_") && !source_.macros().contains(word)) used.emplace(word);
      }
    };
    collect(source_.tokens());
    for (const auto& [name, macro] : source_.macros()) collect(macro.body);
    // One that the source declares, as a type or a constant, is no macro.
    const CppTokens all = source_.tokens();
    std::set<std::string_view> declared;
    for (size_t at = 1; at + 1 < all.size(); ++at) {
      if ((all[at + 1] == "=" && all[at - 1].isWord()) || all[at - 1] == "typename")
        declared.insert(all[at].text);
    }
    std::map<std::string, std::string> lines;
    for (const std::string& name : used) lines[name] = inQuotes("{dtype}") + gap("the C++ type");
    for (auto tensor = project_.tensors.rbegin(); tensor != project_.tensors.rend(); ++tensor) {
      const std::string name = "DTYPE_" + upperCase(tensor->name);
      if (isIdentifier(name) && (used.contains(name) || !hasToken(all, name)))
        lines[name] = inQuotes(typeTextOf(*tensor));
    }
    for (const std::string& name : source_.openConditions()) {
      if (!name.starts_with('_') && !name.starts_with("ORIG_") && !name.starts_with("FORMAT_") &&
          !name.starts_with("TILING_KEY") && !name.starts_with("TS_"))
        lines.try_emplace(name, "0" + gap("an #if compares it, and nothing defines it"));
    }
    for (const std::string& name : project_.buildMacros) {
      if (hasToken(all, name) && isIdentifier(name) && !source_.macros().contains(name))
        lines.try_emplace(name, "1" + gap("its build sets it"));
    }
    std::string text;
    for (const auto& [name, value] : lines) {
      if (!declared.contains(name)) text += fmt::format("{} = {}\n", name, value);
    }
    return text;
  }

  /// Where the host code launches the entry: after the name.
  size_t findLaunch() const {
    const CppTokens all = source_.tokens();
    for (size_t at = 0; (at = findToken(all, entry_.name, at) + 1) < all.size();) {
      const size_t after = all[at] == "<" ? findClosing(all, at) + 1 : at;
      if (after < all.size() && all[after] == "<<<") return at;
    }
    return all.size();
  }

  int64_t blocks() const {
    const CppTokens all = source_.tokens();
    const size_t start = std::min(findToken(all, "<<<", findLaunch()) + 1, all.size());
    return std::max<int64_t>(
        source_.evaluate(all.subspan(start, findToken(all, ",", start) - start)).value_or(1), 1);
  }

  /// The first legal value that the project lists, or the one that the host code launches with.
  std::string templateArgument(size_t index) const {
    const Parameter& parameter = entry_.templateParameters[index];
    const CppTokens all = source_.tokens();
    std::vector<CppTokens> listed = findCall(all, "_SEL", [&](const auto& arguments) {
      return arguments.size() > 1 && spell(arguments.front()) == parameter.name;
    });
    if (listed.empty()) {
      // A project may name them otherwise, and lists them in order.
      const std::vector<CppTokens> first = findCall(all, "ASCENDC_TPL_ARGS_SEL");
      if (index < first.size()) listed = splitTokens(insideOf(first[index], 1));
    }
    CppTokens value;
    if (listed.size() > 1) {
      const std::string kind = spell(listed[1]);
      value = listed[std::min<size_t>(kind.ends_with("_LIST")                              ? 2
                                      : kind.ends_with("_RANGE") || kind.ends_with("_MIX") ? 3
                                                                                           : 1,
                                      listed.size() - 1)];
    } else if (const size_t launch = findLaunch(); launch < all.size() && all[launch] == "<") {
      const std::vector<CppTokens> given = splitTokens(insideOf(all, launch));
      if (index < given.size()) value = given[index];
    }
    const std::string text = spell(value);
    if (parameter.type != "typename")
      return std::to_string(source_.evaluate(value).value_or(listed.empty() ? 1 : 0));
    const auto type = parseCppType(text.starts_with("C_") ? text.substr(2) : text);
    return type ? std::string(cppNameOf(*type)) : "{dtype}";
  }

  std::string entryLine() const {
    if (entry_.templateParameters.empty()) return inQuotes(entry_.name);
    std::vector<std::string> arguments;
    std::vector<std::string> names;
    for (const Parameter& parameter : entry_.templateParameters) {
      arguments.push_back(templateArgument(names.size()));
      names.push_back(parameter.name);
    }
    return inQuotes(entry_.name + "<" + join(arguments, ", ") + ">") +
           gap("the values of " + join(names, ", "));
  }

  const OperatorProject& project_;
  const Declarations &source_, &host_;
  KernelEntry entry_;
  fs::path folder_;
  std::vector<DataType> types_ = {DataType::Float32}, leading_;
  std::set<std::string> names_ = {"tiling", "null", "workspace"};
  std::vector<std::string> parameters_, inputNames_, outputNames_;
  const StructDeclaration* tilingByType_ = nullptr;
  /// The lines of the sections.
  std::string inputs_, outputs_, lists_, workspaces_, scalars_, scalarStructs_;
};

}  // namespace

Result<Draft> draftManifest(const fs::path& folder, const fs::path& from,
                            const std::string& entry) {
  const OperatorProject project = TS_TRY(readOperatorProject(from));
  const std::string sourceText = TS_TRY(wholeSourceOf(project.source, project.includeFolders)).text;
  std::string hostText;
  for (const fs::path& header : project.tilingHeaders)
    hostText += TS_TRY(wholeSourceOf(header, project.includeFolders)).text;
  const Declarations source(sourceText);
  const Declarations host(hostText);

  const std::vector<KernelEntry> entries = findEntries(source);
  if (entries.empty())
    return fail(Errc::Usage, "{} has no __global__ function for a 910B", project.source.string());
  std::vector<std::string> names;
  for (const KernelEntry& each : entries) names.push_back(each.name);
  const auto chosen =
      entry.empty() ? entries.begin() : std::ranges::find(entries, entry, &KernelEntry::name);
  if (chosen == entries.end())
    return fail(Errc::Usage, "there is no entry '{}'{}", entry, suggestionFor(entry, names));
  std::erase(names, chosen->name);

  const std::string name = TS_TRY(makeKernelFolder(folder));
  const Drafter drafter(project, source, host, *chosen, folder);
  const std::string text = drafter.manifest(name, names);
  Draft draft{folder / (name + ".toml")};
  TS_TRY(writeFile(draft.manifest, text));
  TS_TRY(writeFile(folder / "reference.py", drafter.reference()));
  const std::vector<std::string_view> lines = splitAt(text, "\n");
  for (int64_t i = 0; i < std::ssize(lines); ++i) {
    if (lines[i].find(kGapMark) != std::string_view::npos)
      draft.gaps.push_back({i + 1, std::string(lines[i])});
  }
  return draft;
}

}  // namespace tilescope
