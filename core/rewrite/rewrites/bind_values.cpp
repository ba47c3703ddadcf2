// Turns an input into a constant.

#include <algorithm>

#include "base/text.h"
#include "rewrite/input_value.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

Result<std::vector<NodeId>> bindValues(ModelEditor& editor, const FixOptions& options) {
  const std::vector<TensorId>& inputs = editor.graph().subgraphs[kRoot].inputs;
  std::vector<std::string> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), [&](TensorId id) { return editor.nameOf(id); });
  std::vector<NodeId> bound;
  for (const auto& [name, text] : options.values) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      return fail(Errc::BadBinding, "there is no input '{}'{}", name, suggestionFor(name, names));
    const TensorId input = inputs[found - names.begin()];
    const Array value = TS_TRY(parseInputValue(name, text, editor.factsOf(input)));
    onnx::GraphProto& graph = editor.editGraph(kRoot);
    eraseIf(*graph.mutable_input(), [&](const auto& each) { return each.name() == *found; });
    *graph.add_initializer() = tensorOf(value, name);
    bound.push_back(editor.graph().tensors[input].producer);
  }
  return bound;
}

}  // namespace

const Rewrite kBindValues = {
    "bind_values", [](int64_t count) { return Message("turned {} inputs into constants", count); },
    Rewrite::Role::RemovesCause, bindValues};

}  // namespace tilescope::rewrites
