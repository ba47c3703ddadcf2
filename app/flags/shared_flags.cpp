#include "flags/shared_flags.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

using Kind = Flag::Kind;
using Words = Flag::Words;

constexpr const char* kDeviceHelp =
    "Where to run: cpu, ascend_emu, ascend:0, cuda:0, ssh://HOST/ascend:0, slurm://NODE/ascend:0";

Words settingWords(const std::map<std::string, std::string>& values) {
  Words words;
  for (const auto& [name, value] : values) words.push_back(fmt::format("{}={}", name, value));
  return words;
}

Words dimWords(const Binding& binding) {
  Words words;
  for (const auto& [name, range] : binding.dims) words.push_back(name + "=" + range.text());
  return words;
}

/// A flag for the entry `key` of a map, which has none until the flag is given.
Flag entryFlag(std::string name, std::string help, Kind kind,
               std::map<std::string, std::string>& map, const std::string& key) {
  const auto read = [&map, key](const std::string& word) {
    map[key] = word;
    return Status();
  };
  const auto write = [&map, key] { return map.contains(key) ? Words{map.at(key)} : Words(); };
  return {.name = std::move(name),
          .help = std::move(help),
          .kind = kind,
          .read = read,
          .write = write,
          .form = "VALUE"};
}

Flag setFlag(std::string name, std::string help, std::set<std::string>& set) {
  const auto read = [&set](const std::string& word) {
    set.insert(word);
    return Status();
  };
  return {std::move(name), std::move(help), Kind::List, read,
          [&set] { return Words(set.begin(), set.end()); }};
}

void addBinding(Syntax& syntax, Binding& binding, const std::string& prefix) {
  syntax
      .add({prefix + "dim", "Bind a free dimension to a size or a range, as 1~8", Kind::List,
            [&binding](const std::string& word) { return binding.addDim(word); },
            [&binding] { return dimWords(binding); }})
      .as("NAME=N");
  syntax
      .add({prefix + "input-shape", "Bind whole inputs, as ATC does: \"x:1,3,-1,-1;y:1~8\"",
            Kind::List,
            [&binding](const std::string& word) { return binding.addInputShapes(word); },
            [&binding] {
              return binding.inputs.empty() ? Words() : Words{binding.inputShapesText()};
            }})
      .as("SHAPES");
}

void addAssumptions(Syntax& syntax, Assumptions& assumptions, const std::string& prefix) {
  const auto readEngine = [&assumptions](const std::string& word) -> Status {
    const size_t equals = word.rfind('=');
    if (equals == std::string::npos)
      return fail(Errc::Usage, "write --engine NODE=ENGINE, not '{}'", word);
    assumptions.engines[word.substr(0, equals)] = word.substr(equals + 1);
    return {};
  };
  syntax
      .add(setFlag(prefix + "force-dynamic", "Cut as if the node were forced to be dynamic",
                   assumptions.forcedNodes))
      .as("NODE");
  syntax
      .add({prefix + "engine", "Set a node's engine; DNN_VM_HOST_CPU, or host, makes it dynamic",
            Kind::List, readEngine, [&assumptions] { return settingWords(assumptions.engines); }})
      .as("NODE=ENGINE");
  syntax
      .add(setFlag(prefix + "without", "Cut as if a root cause were removed: dim:NAME or node:NAME",
                   assumptions.removedCauses))
      .as("CAUSE");
}

void addTraits(Syntax& syntax, api::SettingChanges& changes, const std::string& prefix) {
  Flag& flag =
      syntax.add(prefix + "traits", changes.traitsFile, "JSON that extends the operator traits");
  // Traits that came from a session are in no file of their own, so the shell makes one.
  flag.writesShellCode = true;
  flag.write = [&changes] {
    if (!changes.traitsFile.empty()) return Words{shellWord(changes.traitsFile.string())};
    const std::string& traits = changes.values.traits;
    return traits.empty() ? Words() : Words{"<(printf %s " + shellWord(traits) + ")"};
  };
}

void addWorkloadArguments(Syntax& syntax, WorkloadArguments& arguments) {
  std::map<std::string, std::string> helps = {
      {"shape", "The input's shape, as 4,50"},
      {"dtype", "The data type; float32 by default"},
      {"distribution", "How the input values are drawn: uniform, zipf, constant or sorted"},
      {"seed", "The seed of the input values"}};
  // A flag takes a value if any operator's argument of that name does.
  std::set<std::string> takesValue = {"shape", "dtype", "distribution", "seed"};
  for (const Operator& op : syntax.operators.all()) {
    for (const OperatorArgument& argument : op.tiler->arguments()) {
      helps[argument.name] += "For " + op.name + ": " + argument.help.text() + ". ";
      if (!argument.isSwitch) takesValue.insert(argument.name);
    }
  }
  syntax.startGroup("Workload");
  for (const auto& [name, help] : helps)
    syntax.add(entryFlag("--" + name, help, takesValue.contains(name) ? Kind::Text : Kind::Switch,
                         arguments.values, name));
  syntax.add("--input", arguments.inputs, "Take an input's values from a .npy file")
      .as("[NAME=]FILE");
  syntax.startGroup({});
}

}  // namespace

void addSettings(Syntax& syntax, api::SettingChanges& changes, const std::string& side) {
  const std::string prefix = side.empty() ? "--" : "--" + side + "-";
  Settings& settings = changes.values;
  syntax.startGroup(side.empty() ? "Reading and cutting" : "The same, only for the graph " + side);
  addBinding(syntax, settings.binding, prefix);
  syntax.add(prefix + "ignore-stored-shapes", settings.ignoreStoredShapes,
             "Infer ONNX shapes from the inputs alone");
  for (const OptionInfo& option : partitionOptionInfos()) {
    std::string name = prefix + option.name;
    std::ranges::replace(name, '_', '-');
    syntax.add(entryFlag(name, option.help, option.isSwitch ? Kind::Switch : Kind::Text,
                         settings.options, option.name));
  }
  addAssumptions(syntax, settings.assumptions, prefix);
  addTraits(syntax, changes, prefix);
  syntax.startGroup({});
}

void addTrust(Syntax& syntax, bool& trustsKernels) {
  syntax.add("--trust", trustsKernels, "Let the kernels that a session names run their code");
}

void addSource(Syntax& syntax, api::Source& source, const std::string& flag,
               const std::string& help) {
  Flag& path = syntax.add(flag, source.path, help);
  path.isRequired = path.isOperand();
  addTrust(syntax, source.trustsKernels);
  addSettings(syntax, source.changes);
}

void addFile(Syntax& syntax, api::Source& source) {
  addSource(syntax, source, "FILE", "A graph in any format, a folder of GE dumps, or a session");
}

void addSoc(Syntax& syntax, std::string& soc) {
  syntax.add("--soc", soc,
             "The chip to plan for: a name from `socs`, or a CANN platform .ini file");
}

Flag& addOutput(Syntax& syntax, std::filesystem::path& output, const std::string& help) {
  Flag& flag = syntax.add("--output", output, help);
  flag.shortName = "-o";
  return flag;
}

void addBindings(Syntax& syntax, std::vector<Binding>& bindings, const std::string& help) {
  const auto read = [&bindings](const std::string& word) -> Status {
    bindings.push_back(TS_TRY(parseBinding(word)));
    return {};
  };
  const auto write = [&bindings] {
    Words words;
    for (const Binding& binding : bindings)
      words.push_back(binding.inputs.empty() ? join(dimWords(binding), ",")
                                             : binding.inputShapesText());
    return words;
  };
  syntax.add({"--also", help + ": batch=1,seq=128", Kind::List, read, write}).as("BINDING");
}

void addShard(Syntax& syntax, Shard& shard, const std::string& help) {
  const auto read = [&shard](const std::string& word) -> Status {
    shard = TS_TRY(Shard::parse(word));
    return {};
  };
  const auto write = [&shard] { return Words{fmt::format("{}/{}", shard.index, shard.count)}; };
  syntax.add({"--shard", help, Kind::Text, read, write}).as("I/N");
}

Flag& addWorkload(Syntax& syntax, api::WorkloadChoice& choice, const std::string& help) {
  // The node is read first, since it decides what the operand is.
  syntax.add("--node", choice.node, "Take the workload from this node of the graph");
  const auto read = [&choice, &operators = syntax.operators](const std::string& word) {
    if (choice.node.empty() && (api::isManifest(word) || operators.find(word))) {
      choice.op = word;
    } else {
      choice.graph.path = word;
    }
    return Status();
  };
  const auto write = [&choice] {
    const std::string word = choice.op.empty() ? choice.graph.path.string() : choice.op;
    return word.empty() ? Words() : Words{word};
  };
  Flag& operand = syntax.add({"OP", help, Kind::Text, read, write});
  syntax.add("--operand", choice.operand, "Which input of the node, where several are broadcast");
  addTrust(syntax, choice.graph.trustsKernels);
  addWorkloadArguments(syntax, choice.arguments);
  addSettings(syntax, choice.graph.changes);
  return operand;
}

void addDevices(Syntax& syntax, std::vector<DeviceAddress>& devices, bool takesSeveral) {
  const auto read = [&devices](const std::string& word) -> Status {
    devices.push_back(TS_TRY(DeviceAddress::parse(word)));
    return {};
  };
  const auto write = [&devices] {
    Words words;
    for (const DeviceAddress& device : devices) words.push_back(device.text());
    return words;
  };
  syntax.usesDevices = true;
  syntax.add({"--device", kDeviceHelp, takesSeveral ? Kind::List : Kind::Text, read, write})
      .as("DEVICE")
      .group = "Device";
}

void addDevice(Syntax& syntax, std::optional<DeviceAddress>& device) {
  const auto read = [&device](const std::string& word) -> Status {
    device = TS_TRY(DeviceAddress::parse(word));
    return {};
  };
  const auto write = [&device] { return device ? Words{device->text()} : Words(); };
  syntax.usesDevices = true;
  syntax.add({"--device", kDeviceHelp, Kind::Text, read, write}).as("DEVICE").group = "Device";
}

void addTarget(Syntax& syntax, api::Target& target, bool takesSeveralDevices) {
  const auto readKnob = [&target](const std::string& word) -> Status {
    for (const auto& [name, value] : TS_TRY(parseConfig({word})).values)
      target.knobs.values[name] = value;
    return {};
  };
  addSoc(syntax, target.soc);
  syntax
      .add({"--knob", "Set a tiling knob; `tile` lists them", Kind::List, readKnob,
            [&target] { return settingWords(target.knobs.values); }})
      .as("NAME=VALUE");
  addDevices(syntax, target.devices, takesSeveralDevices);
}

void addWarm(Syntax& syntax, api::Target& target) {
  syntax.add("--warm", target.warmCache, "Leave the tensors in the cache between samples");
}

void addServices(Syntax& syntax, api::ServiceOptions& options,
                 std::vector<std::filesystem::path>& kernels) {
  syntax.startGroup({});
  syntax.add("--db", options.database,
             "The database of trials; by default in your XDG data folder");
  syntax.add("--kernel", kernels, "Add a kernel of your own, by its .toml manifest");
  if (!syntax.usesDevices) return;

  const auto readWorker = [&options](const std::string& word) -> Status {
    options.workerCommand = shellWords(word).value_or(Words());
    if (options.workerCommand.empty())
      return fail(Errc::Usage, "--worker-command is not a command");
    return {};
  };
  const auto writeWorker = [&options] {
    Words quoted;
    for (const std::string& word : options.workerCommand) quoted.push_back(shellWord(word));
    return quoted.empty() ? Words() : Words{join(quoted, " ")};
  };
  syntax.startGroup("Device");
  syntax
      .add({"--worker-command", "How to start the worker, as 'docker exec -i npu tilescope-worker'",
            Kind::Text, readWorker, writeWorker})
      .as("COMMAND");
  syntax.add("--timeout", options.timeoutSeconds, "Seconds after which a trial is given up")
      .atLeast(0.001)
      .atMost(1e6)
      .withDefault();
  syntax.startGroup({});
}

}  // namespace tilescope
