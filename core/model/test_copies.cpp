#include "model/test_copies.h"

#include "partition/partition_model.h"
#include "rewrite/normal_form.h"
#include "rewrite/onnx_fields.h"

namespace tilescope {
namespace {

/// Returns whether the node is a random one.
bool tameNoise(onnx::NodeProto& node, TestCopies::Noise noise) {
  const bool mayTrain = node.op_type() == "Dropout" && node.input_size() > 2;
  if (!mayTrain && !drawsRandomly({.type = node.op_type()})) return false;
  const auto setReal = [&](const char* name, float value) {
    resetAttribute(node, name, onnx::AttributeProto::FLOAT).set_f(value);
  };
  const auto realOf = [&](const char* name, float otherwise) {
    const auto found = std::ranges::find(node.attribute(), name, &onnx::AttributeProto::name);
    return found != node.attribute().end() ? found->f() : otherwise;
  };
  // A float holds this many whole numbers exactly.
  const auto seed = static_cast<int32_t>(std::hash<std::string>()(node.name()) % (1 << 24));
  if (mayTrain) resetAttribute(node, "seed", onnx::AttributeProto::INT).set_i(seed);
  if (!mayTrain) setReal("seed", static_cast<float>(seed));
  if (noise == TestCopies::Noise::Seeded) return true;
  if (node.op_type().starts_with("RandomNormal")) setReal("scale", 0);
  if (node.op_type().starts_with("RandomUniform")) {
    const float middle = (realOf("low", 0) + realOf("high", 1)) / 2;
    setReal("low", middle);
    setReal("high", middle);
  }
  return true;
}

}  // namespace

std::vector<std::string> computedTensorsOf(const OnnxModel& model) {
  std::vector<std::string> names;
  for (const onnx::NodeProto& node : model.proto.graph().node())
    std::ranges::copy_if(node.output(), std::back_inserter(names),
                         [](const std::string& name) { return !name.empty(); });
  return names;
}

Result<std::filesystem::path> TestCopies::fileFor(OnnxModel model,
                                                  const std::filesystem::path& asItIs,
                                                  const std::set<std::string>& exposed) {
  onnx::GraphProto& graph = *model.proto.mutable_graph();
  bool isChanged = false;
  forEachNode(graph, [&](onnx::NodeProto& node) { isChanged |= tameNoise(node, noise_); });
  std::set<std::string> hidden = exposed;
  for (const auto& output : graph.output()) hidden.erase(output.name());
  for (const std::string& name : computedTensorsOf(model)) {
    if (hidden.contains(name)) graph.add_output()->set_name(name);
    isChanged |= hidden.contains(name);
  }
  if (!isChanged && !asItIs.empty()) return asItIs;
  folders_.push_back(TS_TRY(ScratchFolder::make()));
  std::filesystem::path path = folders_.back()->path() / "model.onnx";
  TS_TRY(writeOnnxModel(model, path, stop_));
  return path;
}

Result<std::filesystem::path> TestCopies::fileForOriginal(const OnnxModel& model,
                                                          const std::set<std::string>& exposed) {
  // In normal form its nodes and tensors have the names that they have in the pieces.
  OnnxModel named = model;
  TS_TRY(normalise(named.proto));
  const auto isBeside = [&](const std::filesystem::path& file) {
    return file.string().starts_with(model.plainFile.parent_path().string());
  };
  const bool findsWeights = std::ranges::all_of(model.weights->externalFiles(), isBeside);
  return fileFor(std::move(named), findsWeights ? model.plainFile : std::filesystem::path(),
                 exposed);
}

}  // namespace tilescope
