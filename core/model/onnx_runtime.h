#pragma once

#include "base/array.h"
#include "base/json.h"
#include "base/scratch_folder.h"
#include "base/subprocess.h"

namespace tilescope {

/// ONNX Runtime on the CPU, in a child process, so that a crash there costs only the check. The
/// child keeps tensors in named sets. What ONNX Runtime itself refuses is the error `Refused`.
class OnnxRuntime {
 public:
  /// The error is `NoLibrary`, and says how to install it.
  static Result<std::unique_ptr<OnnxRuntime>> start(const std::stop_token& stop = {});

  const std::string& version() const { return version_; }

  Status put(const std::string& set, const Tensors& tensors);
  Result<Array> get(const std::string& set, const std::string& name);

  /// Adds the model's outputs to each of the sets. Returns each one's error, or an empty text.
  Result<std::vector<std::string>> tryRun(const std::filesystem::path& model,
                                          const std::vector<std::string>& sets);
  /// Runs the models in order, and fails if any set does.
  Status run(const std::vector<std::filesystem::path>& models,
             const std::vector<std::string>& sets);

  /// The requests are the functions of resources/onnx_runtime.py.
  Result<Json> ask(const char* request, Json arguments);

 private:
  OnnxRuntime(std::unique_ptr<Subprocess> child, std::stop_token stop)
      : child_(std::move(child)), stop_(std::move(stop)) {}

  Result<Json> receive();
  std::filesystem::path tensorFile() const { return folder_->path() / "tensor"; }

  std::unique_ptr<ScratchFolder> folder_;
  std::unique_ptr<Subprocess> child_;
  std::stop_token stop_;
  std::string version_;
};

}  // namespace tilescope
