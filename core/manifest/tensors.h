#pragma once

// A manifest's tensors: as it declares them, and as one Plan has them.

#include "manifest/record.h"
#include "op/user_kernel.h"
#include "op/workload.h"

namespace tilescope {

struct ManifestTensor {
  std::string name;
  TensorSpec::Role role;
  /// Without it, the shape or the values say how many there are.
  std::optional<Formula> elements;
  std::vector<Formula> shape;
  /// By default the workload's.
  std::optional<DataType> type;
  std::optional<UserFile> file;
  std::optional<UserKernel::Range> range;
  /// Zeroed before each launch, within the time.
  bool isCleared = false;
  /// Of a constant input: one for each element, or one for all.
  std::vector<Quantity> values;
  std::optional<Formula> checkedElements;
  /// Indices of earlier tensors.
  int64_t inPlaceOf = -1, follows = -1;
  /// If not empty, this is a tensor list of those tensors.
  std::vector<int64_t> listed;
  /// The system's own workspace comes before it.
  bool hasSystemPart = false;
};

inline constexpr int64_t kSystemWorkspaceBytes = 16 << 20;

/// Adds the tensors of a section. Files are beside `manifest`.
Status readTensors(const TomlValue& section, TensorSpec::Role role, const Scope& scope,
                   const std::filesystem::path& manifest, std::vector<ManifestTensor>& tensors);
Status readTensorLists(const TomlValue& section, std::vector<ManifestTensor>& tensors);
/// -1 if there is none.
int64_t indexOfTensor(const std::vector<ManifestTensor>& tensors, std::string_view name);

/// `earlier` are the specs of the tensors before this one.
Result<TensorSpec> planTensor(const ManifestTensor& tensor, const Workload& work,
                              const Scope& scope, const std::vector<TensorSpec>& earlier);

}  // namespace tilescope
