// The parts that several requests share.
#pragma once

#include "api/services.h"
#include "op/typed_workload.h"
#include "profile/profile.h"
#include "session/session.h"

namespace tilescope::api {

/// Changes to the settings that a session file has, or to the defaults.
struct SettingChanges {
  /// What is left empty stays as it is.
  Settings values;
  /// JSON that extends the operator traits, in place of `values.traits`.
  std::filesystem::path traitsFile;
};

/// A graph in any format, a folder of GE dumps, or a session file.
struct Source {
  std::filesystem::path path;
  SettingChanges changes;
  /// Lets the kernels that a session names run their code.
  bool trustsKernels = false;
  /// The file as it is already open under those settings, which spares reading it again.
  std::shared_ptr<const Session> opened;
};

/// The source that stands for an open session's graph, under its present settings.
Source sourceOf(Session session);

/// The files or folders of an msprof profile.
struct ProfileSource {
  std::vector<std::filesystem::path> paths;
  /// The rows, if they have been read already.
  std::shared_ptr<const Profile> rows;
};

/// A workload that is typed in, or that a node of a graph gives.
struct WorkloadChoice {
  /// The name of an operator, or the path of a manifest. Empty for a graph.
  std::string op;
  Source graph;
  std::string node;
  /// Which input of the node, where several give a workload.
  std::optional<int64_t> operand;
  /// With a graph, only those that set the values of the inputs.
  WorkloadArguments arguments;
  /// The workload of `op` and `arguments`, if it is known already. Its input files are then not
  /// read.
  std::optional<Workload> known;
};

WorkloadChoice choiceOf(const Workload& work);
/// Reads a workload as `Workload::text` writes it.
Result<WorkloadChoice> parseWorkloadChoice(std::string_view text);

/// Where a workload runs, and how it is tiled.
struct Target {
  /// The CPU if there is none. Only a search takes more than one.
  std::vector<DeviceAddress> devices;
  /// As `findSoc` takes it. By default the device's own, else a session file's, else the command's.
  std::string soc;
  Config knobs;
  /// Leaves the tensors in the cache between samples.
  bool warmCache = false;
};

}  // namespace tilescope::api
