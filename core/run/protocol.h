#pragma once

// Tilescope and its worker exchange one JSON object per line. A request has `protocol`, `release`
// and `command`; its reply has `result`, or `error` with `code` and `message`.
//
//   hello     nothing, but the releases must agree, as for every command
//   devices   a DeviceStatus for each device
//   describe  the DeviceStatus of `device`, with the hash of its kernels for `workload`, or of
//             a user's `kernel`
//   run       a WorkerRun gets a WorkerReply, or the error `missing_file`
//   check     a CodeCheck gets a CodeVerdict
//   get       the bytes of a `file` that the worker has named
//   put       `bytes` raw bytes follow the line: a user's file, to be kept under `hash`
//
// model_protocol.h has the commands for whole models. Before a reply, the worker may send raw
// bytes, after a line that `frameLine` makes. It may also send kPauseLine and kResumeLine around
// work that is not the kernel's: compiling, or waiting for the device. A trial's time limit stands
// still between them.

#include <string>
#include <vector>

#include "op/plan.h"
#include "op/user_kernel.h"
#include "run/device_status.h"
#include "run/sampling.h"
#include "run/trial.h"
#include "timeline/chip.h"

namespace tilescope {

inline constexpr int64_t kProtocolVersion = 2;

inline constexpr std::string_view kPauseLine = R"({"clock":"pause"})";
inline constexpr std::string_view kResumeLine = R"({"clock":"resume"})";

struct Candidate {
  Config config;
  Launch launch;
};

/// The candidates are checked one by one, and then sampled in turn.
struct WorkerRun {
  std::string device;
  std::string soc;
  int64_t architecture = 0;
  int64_t cores = 0;
  Workload workload;
  std::vector<Candidate> candidates;
  SamplingRule sampling;
  /// Only for a user's kernel: its code, and the launch of its default config.
  std::shared_ptr<const UserKernel> kernel;
  Launch defaultLaunch;
  /// For a device that estimates. With no chip, it does not.
  timeline::Chip chip;
  bool wantsTimeline = false;

  timeline::Conditions conditions() const { return {chip, sampling.coldCache, wantsTimeline}; }

  /// The user's files that the worker needs.
  std::vector<UserFile> files() const;
};

struct WorkerReply {
  /// One for each candidate.
  std::vector<Outcome> outcomes;
  /// A fault, a time-out or a write outside a tensor has left the worker unfit for more trials.
  bool isSpent = false;
};

/// Asks whether a user's kernel compiles, and runs none of it.
struct CodeCheck {
  std::string device;
  int64_t architecture = 0;
  std::string source;
  std::vector<std::string> defines;
};

struct CodeVerdict {
  /// Empty if it compiles. Otherwise the first error, and on the next lines the whole log.
  std::string problem;
  /// The names of the language that the device lacks.
  std::vector<std::string> missing;
};

// The readers may throw Json::exception.
void to_json(Json& json, const CodeCheck& request);
void from_json(const Json& json, CodeCheck& request);
void to_json(Json& json, const CodeVerdict& verdict);
void from_json(const Json& json, CodeVerdict& verdict);

void to_json(Json& json, const WorkerRun& request);
Result<WorkerRun> workerRunFromJson(const Json& json);
void to_json(Json& json, const WorkerReply& reply);
Result<WorkerReply> workerReplyFromJson(const Json& json);
Result<DeviceStatus> deviceFromJson(const Json& json);

std::string requestLine(std::string_view command, Json arguments);
std::string frameLine(size_t bytes);
/// How many raw bytes follow the line; nothing if it is another kind of line.
std::optional<int64_t> parseFrameLine(std::string_view line);
std::string replyLine(const Result<Json>& result);
/// False for what a login script or a job scheduler printed.
bool isReply(std::string_view line);
Result<Json> parseReply(std::string_view line);

}  // namespace tilescope
