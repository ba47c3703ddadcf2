#include "worker/script_reference.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/python.h"
#include "base/scratch_folder.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "op/tensor_file.h"

namespace tilescope {
namespace {

constexpr std::string_view kRunnerScript =
#include "reference_runner.py.inc"
    ;

// The trial's own time limit ends the worker, and the script with it.
constexpr std::chrono::hours kLongestScript(24);

}  // namespace

Status runScriptReference(const UserKernel& kernel, const std::string& names,
                          std::span<const HostTensor> tensors,
                          std::span<HostTensor* const> wanted) {
  const auto folder = TS_TRY(ScratchFolder::make());
  Json request = {{"script", kernel.referenceFile},    {"entry", kernel.referenceEntry},
                  {"names", TS_TRY(parseJson(names))}, {"inputs", Json::array()},
                  {"outputs", Json::array()},          {"needed", Json::array()}};
  for (const HostTensor& tensor : tensors) {
    const TensorSpec& spec = tensor.spec();
    if (spec.role == TensorSpec::Role::Output) {
      request["outputs"].push_back(spec.name);
      continue;
    }
    request["inputs"].push_back(
        {{"name", spec.name},
         {"dtype", nameOf(spec.type)},
         {"shape", spec.shape.empty() ? Json(spec.elements) : Json(spec.shape)}});
    TS_TRY(
        writeFile(folder->path() / (spec.name + ".in"),
                  {reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size()}));
  }
  for (const HostTensor* output : wanted) request["needed"].push_back(output->spec().name);
  TS_TRY(writeFile(folder->path() / "request.json", compactJson(request)));
  TS_TRY(writeFile(folder->path() / "script", kernel.referenceSource));

  std::vector<std::string> command = pythonCommand(kRunnerScript);
  command.push_back(folder->path());
  const auto child = TS_TRY(Subprocess::startTool(command));
  if (const auto ended = child->finish(Deadline::after(kLongestScript)); !ended) {
    const std::string errors = child->takeErrors();
    if (trim(errors).empty()) return Failure(ended.error());
    return fail(Errc::BadReference, "{}", splitAt(trim(errors), "\n").back());
  }
  for (HostTensor* output : wanted) {
    const std::filesystem::path file = folder->path() / (output->spec().name + ".npy");
    const Status read = readTensorFile({file}, file, *output);
    if (read) continue;
    // The file's path means nothing to the user.
    const std::string problem = read.error().message.text();
    return fail(Errc::BadReference, "its {}{}", output->spec().name,
                problem.substr(problem.starts_with(file.string()) ? file.string().size() : 0));
  }
  return {};
}

}  // namespace tilescope
