#include <algorithm>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "manifest/manifest.h"
#include "manifest/source_text.h"
#include "manifest/toml_value.h"
#include "op/npy.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Role = TensorSpec::Role;

constexpr int64_t kManifestFormat = 1;

/// `x = 4` is short for `x = { key = 4 }`.
TomlValue mainOf(const TomlValue& entry, const std::string& key) {
  return entry.isTable() ? entry[key] : entry;
}

Status allowIfTable(const TomlValue& entry, const std::vector<std::string>& keys) {
  return entry.isTable() ? entry.allowOnly(keys) : Status();
}

Result<DataType> typeOf(const TomlValue& value) {
  const std::string name = TS_TRY(value.text());
  const auto type = parseDataType(name);
  if (type && HostTensor::holdsNumbers(*type)) return *type;
  return value.mistake("'{}' is not a type; use one such as float32, float16 or int32", name);
}

Result<std::string> identifierOf(const TomlValue& value, std::optional<std::string> absent = {}) {
  std::string name = TS_TRY(value.text(std::move(absent)));
  if (value && !isIdentifier(name)) return value.mistake("a name has only letters, digits and _");
  return name;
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
    TS_TRY(readTensors("inputs", Role::Input));
    TS_TRY(readTensors("outputs", Role::Output));
    addToScope(Soc(), scope_);
    for (const TomlValue& knob : TS_TRY(root_["knobs"].entries())) TS_TRY(readKnob(knob));
    manifest_.constraints = TS_TRY(readNamed(root_["constraints"], false));
    TS_TRY(root_["tiler"] ? readCommand() : readLaunch());
    TS_TRY(readTensors("workspaces", Role::Workspace));
    TS_TRY(readCheck());
    return std::move(manifest_);
  }

 private:
  fs::path besideManifest(const std::string& name) const {
    return (manifest_.file.parent_path() / name).lexically_normal();
  }

  Result<std::string> sourceAt(const TomlValue& value) {
    auto source = wholeSourceOf(besideManifest(TS_TRY(value.text())));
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
    TS_TRY(
        root_.allowOnly({"format", "name", "entry", "serves", "dtypes", "example_shape", "sources",
                         "arguments", "sizes", "inputs", "outputs", "workspaces", "knobs",
                         "constraints", "tiling", "buffers", "launch", "tiler", "check"}));
    const std::string name = TS_TRY(identifierOf(root_["name"]));
    manifest_.name = lowerCase(name);
    manifest_.entry = TS_TRY(identifierOf(root_["entry"], name));
    manifest_.serves = TS_TRY(root_["serves"].texts());
    for (const TomlValue& type : root_["dtypes"].items()) {
      manifest_.types.push_back(TS_TRY(typeOf(type)));
    }
    if (manifest_.types.empty()) manifest_.types = {DataType::Float32};
    manifest_.exampleShape = TS_TRY(root_["example_shape"].integers());
    if (!root_["example_shape"]) manifest_.exampleShape = {64, 256};
    return {};
  }

  Status readSources() {
    const TomlValue sources = root_["sources"];
    for (const TomlValue& source : TS_TRY(sources.entries())) {
      manifest_.kernel.sources[source.name()] = TS_TRY(sourceAt(source));
    }
    if (!manifest_.kernel.sources.empty()) return {};
    return sources.mistake("name a file for cpp, ascend_c or cuda, as cpp = \"kernel.cpp\"");
  }

  Status readArguments() {
    for (const TomlValue& entry : TS_TRY(root_["arguments"].entries())) {
      TS_TRY(allowIfTable(entry, {"default", "help", "attribute", "shape_of_input"}));
      Manifest::Argument argument{entry.name()};
      if (std::ranges::count(
              std::array<std::string_view, 5>{"shape", "dtype", "distribution", "seed", "input"},
              argument.name) > 0) {
        return entry.mistake("this name is taken; choose another");
      }
      argument.help = TS_TRY(entry["help"].text(""));
      argument.attribute = TS_TRY(entry["attribute"].text(""));
      argument.shapeOfInput = TS_TRY(entry["shape_of_input"].integer(-1));
      if (const TomlValue initial = mainOf(entry, "default")) {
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

  Status readTensors(const std::string& section, Role role) {
    const std::vector<TomlValue> entries = TS_TRY(root_[section].entries());
    if (entries.empty() && role != Role::Workspace) {
      return root_[section].mistake("this is missing; list a tensor, as x = \"elements\"");
    }
    for (const TomlValue& entry : entries) {
      std::vector<std::string> keys = {"elements", "dtype",
                                       role == Role::Input ? "range" : "clear"};
      if (role != Role::Workspace) keys.emplace_back("file");
      TS_TRY(allowIfTable(entry, keys));
      if (std::ranges::count(manifest_.tensors, entry.name(), &Manifest::Tensor::name) > 0) {
        return entry.mistake("this name is taken; choose another");
      }
      Manifest::Tensor tensor{entry.name(), role};
      tensor.elements = TS_TRY(mainOf(entry, "elements").formula(scope_, "elements"));
      if (entry["dtype"]) tensor.type = TS_TRY(typeOf(entry["dtype"]));
      tensor.isCleared = TS_TRY(entry["clear"].flag());
      if (entry["file"]) tensor.file = TS_TRY(fileAt(entry["file"]));
      if (entry["range"]) manifest_.kernel.ranges[tensor.name] = TS_TRY(rangeOf(entry["range"]));
      manifest_.tensors.push_back(std::move(tensor));
    }
    return {};
  }

  Result<UserFile> fileAt(const TomlValue& value) {
    const fs::path path = besideManifest(TS_TRY(value.text()));
    const auto hash = readNpyHeader(path).and_then([&](auto&&) { return hashFile(path); });
    if (!hash) return failIn(value.place(), hash.error());
    manifest_.namedFiles.insert(path);
    return UserFile{path, *hash};
  }

  static Result<UserKernel::Range> rangeOf(const TomlValue& value) {
    std::vector<double> ends;
    for (const TomlValue& end : value.items()) ends.push_back(TS_TRY(end.decimal()));
    if (ends.size() == 2 && ends[0] <= ends[1] && std::isfinite(ends[1] - ends[0])) {
      return UserKernel::Range{ends[0], ends[1]};
    }
    return value.mistake("write the lowest and the highest value, as [0, 255]");
  }

  Status readKnob(const TomlValue& entry) {
    if (!entry.isTable()) return entry.mistake("write a knob as {}", "{ min = 1, max = 8 }");
    TS_TRY(entry.allowOnly({"help", "min", "max", "step", "values", "default", "try", "define"}));
    if (entry.name() != lowerCase(entry.name())) return entry.mistake("use lower case for a knob");
    Manifest::Knob knob{entry.name()};
    knob.help = TS_TRY(entry["help"].text(""));
    knob.values = TS_TRY(entry["values"].integers());
    knob.worthTrying = TS_TRY(entry["try"].integers());
    knob.define = TS_TRY(identifierOf(entry["define"], ""));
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

  Status readMember(const TomlValue& entry) {
    TS_TRY(allowIfTable(entry, {"value", "dtype", "divided_by"}));
    const TomlValue value = mainOf(entry, "value");
    const bool isFraction = value.isFraction() || entry["divided_by"];
    Manifest::Member member{entry.name(), isFraction ? DataType::Float32 : DataType::Int64};
    if (entry["dtype"]) member.type = TS_TRY(typeOf(entry["dtype"]));
    if (member.type != DataType::Float32 && (isFraction || !isInteger(member.type))) {
      return entry.mistake("a member is a float32, or an integer with a whole value");
    }
    if (value.isFraction()) member.factor = TS_TRY(value.decimal());
    member.value =
        TS_TRY(value.isFraction() ? Formula::parse("1", value.place()) : value.formula(scope_));
    if (entry["divided_by"]) member.divisor = TS_TRY(entry["divided_by"].formula(scope_));
    // It may take the name of the size or knob that it passes on.
    if (isInteger(member.type)) scope_.numbers[member.name];
    manifest_.members.push_back(std::move(member));
    return {};
  }

  Status readLaunch() {
    for (const TomlValue& entry : TS_TRY(root_["tiling"].entries())) TS_TRY(readMember(entry));
    for (const TomlValue& entry : TS_TRY(root_["buffers"].entries())) {
      TS_TRY(allowIfTable(entry, {"bytes", "copies"}));
      Manifest::Buffer& buffer = manifest_.buffers.emplace_back();
      buffer.name = entry.name();
      buffer.bytes = TS_TRY(mainOf(entry, "bytes").formula(scope_));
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

  Status readCheck() {
    const TomlValue check = root_["check"];
    TS_TRY(check.allowOnly({"reference", "entry", "relative", "absolute"}));
    UserKernel& kernel = manifest_.kernel;
    kernel.relativeTolerance = TS_TRY(check["relative"].decimal(-1));
    kernel.absoluteTolerance = TS_TRY(check["absolute"].decimal(-1));
    if (check["reference"]) {
      kernel.oracle = UserKernel::Oracle::Reference;
      kernel.referenceSource = TS_TRY(sourceAt(check["reference"]));
      kernel.referenceEntry = TS_TRY(identifierOf(check["entry"], manifest_.entry + "_reference"));
    } else if (std::ranges::all_of(manifest_.tensors, [](const Manifest::Tensor& tensor) {
                 return tensor.role != Role::Output || tensor.file;
               })) {
      kernel.oracle = UserKernel::Oracle::Files;
    }
    return {};
  }

  TomlValue root_;
  Manifest manifest_;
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
