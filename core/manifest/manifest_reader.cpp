#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "base/unicode.h"
#include "manifest/ascend_wrapper.h"
#include "manifest/manifest.h"
#include "manifest/toml_value.h"
#include "source/source_text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Role = TensorSpec::Role;

constexpr int64_t kManifestFormat = 1;

/// "op" of `space::op<float>`; empty if the text is no name of a function.
std::string functionNameIn(const std::string& entry) {
  const std::string qualified = entry.substr(0, entry.find('<'));
  const std::string name(trim(qualified.substr(qualified.rfind(':') + 1)));
  return isIdentifier(name) && (qualified == entry || trim(entry).ends_with('>')) ? name : "";
}

/// Reads the sections in the order in which they may use each other's names.
class Reader {
 public:
  Reader(const fs::path& file, TomlValue root) : root_(std::move(root)) {
    manifest_.file = fs::absolute(file).lexically_normal();
  }

  Result<Manifest> read() && {
    TS_TRY(readHead());
    TS_TRY(readSources());
    TS_TRY(readArguments());
    manifest_.sizes = TS_TRY(readNamed(root_["sizes"], true));
    TS_TRY(readSection("inputs", Role::Input));
    TS_TRY(readSection("outputs", Role::Output));
    addToScope(Soc(), scope_);
    for (const TomlValue& knob : TS_TRY(root_["knobs"].entries())) TS_TRY(readKnob(knob));
    manifest_.constraints = TS_TRY(readNamed(root_["constraints"], false));
    TS_TRY(root_["tiler"] ? readCommand() : readLaunch());
    TS_TRY(readSection("workspaces", Role::Workspace));
    TS_TRY(readTensorLists(root_["lists"], manifest_.tensors));
    TS_TRY(readMacros());
    TS_TRY(readAscendC());
    TS_TRY(readCheck());
    return std::move(manifest_);
  }

 private:
  fs::path besideManifest(const std::string& name) const {
    return (manifest_.file.parent_path() / name).lexically_normal();
  }

  Result<std::string> sourceAt(const TomlValue& value) {
    auto source = wholeSourceOf(besideManifest(TS_TRY(value.text())), includeFolders_);
    if (!source) return failIn(value.place(), source.error());
    manifest_.namedFiles.merge(source->files);
    return std::move(source->text);
  }

  Status declare(const TomlValue& entry) {
    if (scope_.numbers.emplace(entry.name(), 0).second) return {};
    return entry.mistake("this name is taken; choose another");
  }

  Status readHead() {
    if (const int64_t format = TS_TRY(root_["format"].integer(1)); format != kManifestFormat) {
      return root_["format"].mistake("this Tilescope reads format {}, not {}; upgrade it",
                                     kManifestFormat, format);
    }
    TS_TRY(root_.allowOnly({"format", "name",          "entry",   "serves",
                            "dtypes", "example_shape", "sources", "arguments",
                            "sizes",  "inputs",        "outputs", "workspaces",
                            "knobs",  "constraints",   "tiling",  "buffers",
                            "launch", "tiler",         "check",   "include_folders",
                            "lists",  "macros",        "scalars", "ascend_c"}));
    const std::string name = TS_TRY(root_["name"].identifier());
    manifest_.name = lowerCase(name);
    manifest_.entry = functionNameIn(TS_TRY(root_["entry"].text(name)));
    if (manifest_.entry.empty())
      return root_["entry"].mistake("name a function, as \"add\" or \"add<float, 1>\"");
    manifest_.serves = TS_TRY(root_["serves"].texts());
    for (const TomlValue& type : root_["dtypes"].items()) {
      manifest_.types.push_back(TS_TRY(type.type()));
    }
    if (manifest_.types.empty()) manifest_.types = {DataType::Float32};
    manifest_.exampleShape = TS_TRY(root_["example_shape"].integers());
    if (!root_["example_shape"]) manifest_.exampleShape = {64, 256};
    return {};
  }

  Status readSources() {
    for (const TomlValue& folder : root_["include_folders"].items()) {
      includeFolders_.push_back(besideManifest(TS_TRY(folder.text())));
      if (std::error_code absent; !fs::is_directory(includeFolders_.back(), absent))
        return folder.mistake("{} is no folder", includeFolders_.back().string());
    }
    const TomlValue sources = root_["sources"];
    for (const TomlValue& source : TS_TRY(sources.entries())) {
      manifest_.kernel.sources[source.name()] = TS_TRY(sourceAt(source));
    }
    if (!manifest_.kernel.sources.empty()) return {};
    return sources.mistake("name a file for cpp, ascend_c or cuda, as cpp = \"kernel.cpp\"");
  }

  Status readArguments() {
    for (const TomlValue& entry : TS_TRY(root_["arguments"].entries())) {
      TS_TRY(entry.allowOnlyIfTable({"default", "help", "attribute", "shape_of_input"}));
      Manifest::Argument argument{entry.name()};
      if (std::ranges::count(
              std::array<std::string_view, 5>{"shape", "dtype", "distribution", "seed", "input"},
              argument.name) > 0) {
        return entry.mistake("this name is taken; choose another");
      }
      argument.help = TS_TRY(entry["help"].text(""));
      argument.attribute = TS_TRY(entry["attribute"].text(""));
      argument.shapeOfInput = TS_TRY(entry["shape_of_input"].integer(-1));
      if (const TomlValue initial = entry.main("default")) {
        argument.initial = TS_TRY(initial.integers());
      }
      TS_TRY(declare(entry));
      scope_.lists[argument.name];
      manifest_.arguments.push_back(std::move(argument));
    }
    return {};
  }

  Result<std::vector<Manifest::Named>> readNamed(const TomlValue& section, bool declares) {
    std::vector<Manifest::Named> all;
    for (const TomlValue& entry : TS_TRY(section.entries())) {
      Formula formula = TS_TRY(entry.formula(scope_));
      all.push_back({entry.name(), std::move(formula)});
      if (declares) TS_TRY(declare(entry));
    }
    return all;
  }

  Status readSection(const std::string& section, Role role) {
    const size_t before = manifest_.tensors.size();
    TS_TRY(readTensors(root_[section], role, scope_, manifest_.file, manifest_.tensors));
    if (manifest_.tensors.size() == before && role != Role::Workspace)
      return root_[section].mistake("this is missing; list a tensor, as x = \"elements\"");
    for (const ManifestTensor& tensor : std::span(manifest_.tensors).subspan(before)) {
      if (tensor.file) manifest_.namedFiles.insert(tensor.file->path);
      if (tensor.range) manifest_.kernel.ranges[tensor.name] = *tensor.range;
    }
    return {};
  }

  Status readKnob(const TomlValue& entry) {
    if (!entry.isTable()) return entry.mistake("write a knob as {}", "{ min = 1, max = 8 }");
    TS_TRY(entry.allowOnly({"help", "min", "max", "step", "values", "default", "try", "define"}));
    if (entry.name() != lowerCase(entry.name())) return entry.mistake("use lower case for a knob");
    Manifest::Knob knob{entry.name()};
    knob.help = TS_TRY(entry["help"].text(""));
    knob.values = TS_TRY(entry["values"].integers());
    knob.worthTrying = TS_TRY(entry["try"].integers());
    knob.define = TS_TRY(entry["define"].identifier(""));
    if (knob.values.empty()) {
      knob.step = TS_TRY(entry["step"].formula(scope_, "1"));
      knob.min = TS_TRY(entry["min"].formula(scope_, knob.step->text()));
      knob.max = TS_TRY(entry["max"].formula(scope_));
    } else if (entry["min"] || entry["max"] || entry["step"]) {
      return entry.mistake("give either values, or min, max and step");
    }
    knob.initial = TS_TRY(entry["default"].formula(
        scope_, knob.min ? knob.min->text() : std::to_string(knob.values.front())));
    manifest_.knobs.push_back(std::move(knob));
    return declare(entry);
  }

  Status readLaunch() {
    manifest_.members = TS_TRY(readRecord(root_["tiling"], scope_));
    for (const TomlValue& entry : TS_TRY(root_["buffers"].entries())) {
      TS_TRY(entry.allowOnlyIfTable({"bytes", "copies"}));
      Manifest::Buffer& buffer = manifest_.buffers.emplace_back();
      buffer.name = entry.name();
      buffer.bytes = TS_TRY(entry.main("bytes").formula(scope_));
      buffer.copies = TS_TRY(entry["copies"].formula(scope_, "1"));
    }
    const TomlValue launch = root_["launch"];
    TS_TRY(launch.allowOnly({"blocks", "threads", "items", "items_per_block"}));
    manifest_.blocks = TS_TRY(launch["blocks"].formula(scope_));
    manifest_.threads = TS_TRY(launch["threads"].formula(scope_, "1"));
    if (!launch["items"] && !launch["items_per_block"]) return {};
    manifest_.items = TS_TRY(launch["items"].formula(scope_));
    manifest_.itemsPerBlock = TS_TRY(launch["items_per_block"].formula(scope_));
    return {};
  }

  Status readCommand() {
    for (const char* section : {"tiling", "buffers", "launch"}) {
      if (root_[section]) return root_[section].mistake("[tiler] prints this; remove one of them");
    }
    const TomlValue command = root_["tiler"]["command"];
    TS_TRY(root_["tiler"].allowOnly({"command"}));
    std::vector<std::string>& words = manifest_.command = TS_TRY(command.texts());
    if (words.size() == 1) words = shellWords(words.front()).value_or(std::vector<std::string>());
    if (words.empty()) return command.mistake("name a program, as [\"python3\", \"tiler.py\"]");
    for (std::string& word : words) {
      std::error_code absent;
      if (!fs::is_regular_file(besideManifest(word), absent)) continue;
      word = besideManifest(word);
      manifest_.namedFiles.insert(word);
    }
    return {};
  }

  Status readMacros() {
    for (const TomlValue& entry : TS_TRY(root_["macros"].entries())) {
      const std::string text =
          entry.isText() ? TS_TRY(entry.text()) : std::to_string(TS_TRY(entry.integer()));
      manifest_.macros.push_back(
          {entry.name(), TS_TRY(TextPattern::parse(text, entry.place(), scope_))});
    }
    return {};
  }

  Status readParameters(const TomlValue& list) {
    Manifest::AscendC& ascend = manifest_.ascend;
    std::vector<ManifestTensor>& tensors = manifest_.tensors;
    ascend.parameters = TS_TRY(list.texts());
    if (std::ranges::count(*ascend.parameters, "workspace") > 0 &&
        indexOfTensor(tensors, "workspace") < 0)
      tensors.push_back({"workspace",
                         Role::Workspace,
                         TS_TRY(Formula::parse("0", list.place())),
                         {},
                         DataType::UInt8});
    std::vector<std::string> known = {"tiling", "null"};
    for (ManifestTensor& tensor : tensors) {
      tensor.hasSystemPart =
          tensor.name == "workspace" && tensor.role == Role::Workspace && tensor.listed.empty();
      known.push_back(tensor.name);
    }
    for (const RecordMember& scalar : ascend.scalars) {
      if (std::ranges::count(known, scalar.name) > 0)
        return root_["scalars"][scalar.name].mistake("this name is taken; choose another");
      known.push_back(scalar.name);
    }
    for (const std::string& name : *ascend.parameters) {
      if (std::ranges::count(known, name) == 0)
        return list.mistake("'{}' is not known here{}", name, suggestionFor(name, known));
    }
    return {};
  }

  Status readAscendC() {
    const TomlValue section = root_["ascend_c"];
    TS_TRY(section.allowOnly(
        {"parameters", "auto_sync", "tiling_key", "tiling_struct", "tiling_headers"}));
    Manifest::AscendC& ascend = manifest_.ascend;
    ascend.scalars = TS_TRY(readRecord(root_["scalars"], scope_));
    if (section["parameters"]) TS_TRY(readParameters(section["parameters"]));
    if (!ascend.scalars.empty() && !ascend.parameters)
      return root_["scalars"].mistake(
          "say where the entry takes them, with parameters under [ascend_c]");
    ascend.hasAutoSync = TS_TRY(section["auto_sync"].flag(true));
    ascend.tilingStruct = TS_TRY(section["tiling_struct"].identifier(""));
    if (section["tiling_key"]) ascend.tilingKey = TS_TRY(section["tiling_key"].formula(scope_));
    const TomlValue entry = root_[root_["entry"] ? "entry" : "name"];
    ascend.entry = TS_TRY(TextPattern::parse(TS_TRY(entry.text()), entry.place(), scope_));
    std::string hostHeaders;
    for (const TomlValue& header : section["tiling_headers"].items())
      hostHeaders += TS_TRY(sourceAt(header));

    const auto source = manifest_.kernel.sources.find("ascend_c");
    ascend.isPresent = source != manifest_.kernel.sources.end();
    if (!ascend.isPresent) return {};
    const WrapperPlace place{manifest_.file.filename(),
                             (section["parameters"] ? section["parameters"] : entry).line()};
    const auto wrapped = wrapAscendSource(manifest_, source->second, hostHeaders, place);
    if (!wrapped) return failIn(section["tiling_headers"].place(), wrapped.error());
    source->second = *wrapped;
    manifest_.kernel.wrappers[source->first] = kWrapperEntry;
    return {};
  }

  Result<std::string> scriptAt(const TomlValue& value) {
    const fs::path file = besideManifest(TS_TRY(value.text()));
    const auto text = readTextFile(file, kMaxManifestBytes);
    if (!text) return failIn(value.place(), text.error());
    manifest_.namedFiles.insert(file);
    manifest_.kernel.referenceFile = file.filename();
    return repairUtf8(*text);
  }

  Status readCheck() {
    const TomlValue check = root_["check"];
    TS_TRY(check.allowOnly({"reference", "entry", "relative", "absolute"}));
    UserKernel& kernel = manifest_.kernel;
    kernel.relativeTolerance = TS_TRY(check["relative"].decimal(-1));
    kernel.absoluteTolerance = TS_TRY(check["absolute"].decimal(-1));
    if (check["reference"]) {
      const bool isScript = lowerCase(TS_TRY(check["reference"].text())).ends_with(".py");
      kernel.oracle = isScript ? UserKernel::Oracle::Script : UserKernel::Oracle::Reference;
      kernel.referenceSource =
          TS_TRY(isScript ? scriptAt(check["reference"]) : sourceAt(check["reference"]));
      kernel.referenceEntry = TS_TRY(
          check["entry"].identifier(isScript ? "reference" : manifest_.entry + "_reference"));
    } else if (std::ranges::all_of(manifest_.tensors, [](const ManifestTensor& tensor) {
                 return tensor.role != Role::Output || tensor.file;
               })) {
      kernel.oracle = UserKernel::Oracle::Files;
    }
    return {};
  }

  TomlValue root_;
  Manifest manifest_;
  std::vector<fs::path> includeFolders_;
  Scope scope_ = scopeOf({});
};

}  // namespace

Result<Manifest> readManifest(const fs::path& file) try {
  const toml::table table = toml::parse(TS_TRY(readTextFile(file, kMaxManifestBytes)));
  return Reader(file, TomlValue(&table, file.string(), "", 1)).read();
} catch (const toml::parse_error& problem) {
  return fail(Errc::BadManifest, "{}:{}:{}: this is not TOML: {}", file.string(),
              problem.source().begin.line, problem.source().begin.column, problem.description());
}

}  // namespace tilescope
