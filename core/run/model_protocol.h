#pragma once

// The worker's commands for whole models.
//
//   toolkit         a Toolkit. It needs no device
//   compile         a CompileRequest starts a compile, or asks after it, and gets a CompileState
//   leave_compile   ends the last compile, unless another worker waits for it too
//   describe_model  the ModelDescription of the compiled `file` on `device`
//   run_models      a ModelRequest gets a ModelReply. The tensors' bytes follow the request's line,
//                   and come before the reply's

#include "base/array.h"
#include "run/file_cache.h"
#include "run/sampling.h"
#include "run/trial.h"

namespace tilescope {

/// The `atc` of a worker's machine.
struct Toolkit {
  /// Why there is none; empty if there is.
  std::string problem;
  std::string version;
  bool hasThresholdFlag = false;
  /// As `uname -m` prints it.
  std::string architecture;
  std::string processor;
};

/// The name that a compile gives the model, whatever the user's file is called.
inline constexpr const char* kCompiledInputName = "model.onnx";

struct CompileRequest {
  /// The model and its external weights, by their names in the compile's folder.
  std::map<std::string, UserFile> files;
  /// All but the framework, the model and the output.
  std::vector<std::string> flags;
  double timeoutSeconds = 0;
  /// How long it goes on with no worker waiting for it, so that a connection can come back.
  double graceSeconds = 0;
};

struct CompileState {
  /// Nothing while it runs.
  std::optional<Verdict> verdict;
  /// The last stage that GE has dumped.
  std::string stage;
  /// What `atc` printed.
  std::string log;
  UserFile model;
  std::vector<UserFile> dumps;
};

/// Each input's sizes, with -1 for one that varies.
using InputShapes = std::map<std::string, std::vector<int64_t>>;

struct ModelDescription {
  InputShapes shapes;
  std::map<std::string, DataType> types;
  std::vector<InputShapes> gears;
};

struct ModelJob {
  /// Among the request's models.
  size_t model;
  Tensors inputs;
};

struct ModelRequest {
  enum class Goal : uint8_t { Outputs, Times, Profile };

  Goal goal;
  std::string device;
  std::vector<UserFile> models;
  std::vector<ModelJob> jobs;
  SamplingRule sampling;
};

struct ModelReply {
  /// It has no samples. Nothing else is filled in unless its verdict is `ok`.
  Outcome outcome;
  /// For each model, if the device measures time.
  std::vector<double> loadUs;
  // For each job, as the goal asks. A mock has no samples.
  std::vector<std::vector<Array>> outputs;
  std::vector<std::vector<double>> samplesUs;
  /// msprof's op_summary table, of kProfiledRuns runs of each job.
  std::string profile;
};

inline constexpr int kWarmUpRuns = 5;
inline constexpr int kProfiledRuns = 3;

/// Runs every job once in each round, until all are steady or time is up. `runRounds` appends some
/// samples to each job's. Returns why it stopped.
Result<std::string> sampleInTurn(const SamplingRule& rule,
                                 const std::vector<std::vector<double>>& samplesUs,
                                 const std::function<Status()>& runRounds);

// The readers may throw Json::exception. `bytes` are the elements of the tensors, end to end.
void to_json(Json& json, const Toolkit& toolkit);
void from_json(const Json& json, Toolkit& toolkit);
void to_json(Json& json, const CompileRequest& request);
void from_json(const Json& json, CompileRequest& request);
void to_json(Json& json, const CompileState& state);
void from_json(const Json& json, CompileState& state);
void to_json(Json& json, const ModelDescription& description);
void from_json(const Json& json, ModelDescription& description);
Json encode(const ModelRequest& request, std::string& bytes);
Result<ModelRequest> decodeModelRequest(const Json& json, std::string_view bytes);
Json encode(const ModelReply& reply, std::string& bytes);
Result<ModelReply> decodeModelReply(const Json& json, std::string_view bytes);

}  // namespace tilescope
