#include "model/timing/model_self_test.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "model/timing/model_timer.h"
#include "rewrite/declarations.h"
#include "run/file_cache.h"

namespace tilescope {
namespace {

std::string makeTinyModel() {
  onnx::ModelProto model;
  model.set_ir_version(7);
  model.add_opset_import()->set_version(13);
  onnx::GraphProto& graph = *model.mutable_graph();
  graph.set_name("self_test");
  onnx::NodeProto& node = *graph.add_node();
  node.set_name("relu");
  node.set_op_type("Relu");
  node.add_input("x");
  node.add_output("y");
  declare(*graph.add_input(), "x", {DataType::Float32, Dims{8, 32}});
  declare(*graph.add_output(), "y", {DataType::Float32, Dims{8, 32}});
  return model.SerializeAsString();
}

}  // namespace

Result<SelfTest::Step> testWholeModel(TrialRunner& runner, const DeviceAddress& device,
                                      const std::stop_token& stop) {
  const auto outcome = fileWith(makeTinyModel()).and_then([&](const std::filesystem::path& file) {
    const TimeSpec spec{.models = {file}, .options = {.device = device, .seconds = 0.5}};
    return timeModels(
        runner, spec, [](double /*share*/, const Message& /*step*/) {}, stop, /*keepsRuns=*/false);
  });
  const std::string name = Message("a whole model").text();
  if (!outcome && outcome.error().code == Errc::Cancelled) return Failure(outcome.error());
  // A server that only runs models need not have the compiler.
  if (!outcome)
    return SelfTest::Step{name, outcome.error().code == Errc::NoCann,
                          Message("not run: {}", outcome.error().message).text()};
  const ModelRun& run = outcome->runs.front();
  const auto median = run.outcome.medianUs();
  const Message time =
      median ? Message("{} µs, measured on {}", fmt::format("{:.2f}", *median), run.device)
             : Message("not timed");
  return SelfTest::Step{
      name, run.outcome.verdict == Verdict::Ok,
      Message("{}; {}; {} on {}\n{}\n{}", nameOf(run.outcome.verdict), time,
              run.outcome.provenance.toolchain, run.host, join(run.flags, " "), run.outcome.detail)
          .text()};
}

}  // namespace tilescope
