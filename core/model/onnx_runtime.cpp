#include "model/onnx_runtime.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/python.h"
#include "base/text.h"

namespace tilescope {
namespace {

constexpr const char* kRuntimeScript =
#include "onnx_runtime.py.inc"
    ;

constexpr std::chrono::minutes kLongestRequest(30);

}  // namespace

Result<std::unique_ptr<OnnxRuntime>> OnnxRuntime::start(const std::stop_token& stop) {
  const std::vector<std::string> command = pythonCommand(kRuntimeScript);
  if (auto child = Subprocess::startTool(command)) {
    std::unique_ptr<OnnxRuntime> runtime(new OnnxRuntime(std::move(*child), stop));
    if (const Result<Json> version = runtime->receive(); version && version->is_string()) {
      runtime->version_ = version->get<std::string>();
      runtime->folder_ = TS_TRY(ScratchFolder::make());
      return runtime;
    }
  }
  if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
  return fail(Errc::NoLibrary,
              "{} cannot import ONNX Runtime; run `pip install numpy onnxruntime`, or set "
              "TILESCOPE_PYTHON to a Python that has them",
              command.front());
}

Result<Json> OnnxRuntime::receive() {
  const Json answer =
      TS_TRY(parseJson(TS_TRY(child_->readLine(Deadline::after(kLongestRequest, stop_)))));
  if (answer.contains("result")) return answer["result"];
  return fail(Errc::Refused, "{}", plainLine(answer.is_object() ? answer.value("error", "") : ""));
}

Result<Json> OnnxRuntime::ask(const char* request, Json arguments) {
  arguments["do"] = request;
  TS_TRY(child_->write(compactJson(arguments) + "\n", Deadline::after(kLongestRequest, stop_)));
  return receive();
}

Status OnnxRuntime::put(const std::string& set, const Tensors& tensors) {
  for (const auto& [name, array] : tensors) {
    TS_TRY(writeFile(tensorFile(), array.bytes()));
    TS_TRY(ask("put", {{"into", set},
                       {"name", name},
                       {"dtype", nameOf(array.type())},
                       {"shape", array.shape()},
                       {"file", tensorFile().string()}}));
  }
  return {};
}

Result<Array> OnnxRuntime::get(const std::string& set, const std::string& name) {
  const Json form =
      TS_TRY(ask("get", {{"source", set}, {"name", name}, {"file", tensorFile().string()}}));
  Array array(parseDataType(form["dtype"].get<std::string>()).value_or(DataType::UInt8),
              integersOf(form["shape"]));
  TS_TRY(openFile(tensorFile())).read(array.bytes().data(), std::ssize(array.bytes()));
  return array;
}

Result<std::vector<std::string>> OnnxRuntime::tryRun(const std::filesystem::path& model,
                                                     const std::vector<std::string>& sets) {
  return TS_TRY(ask("run", {{"model", model.string()}, {"names", sets}}))
      .get<std::vector<std::string>>();
}

Status OnnxRuntime::run(const std::vector<std::filesystem::path>& models,
                        const std::vector<std::string>& sets) {
  for (const std::filesystem::path& model : models) {
    for (const std::string& error : TS_TRY(tryRun(model, sets))) {
      if (!error.empty()) return fail(Errc::Refused, "{}", plainLine(error));
    }
  }
  return {};
}

}  // namespace tilescope
