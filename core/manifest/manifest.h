#pragma once

// A user's kernel, as its TOML file describes it. docs/own-kernels.md gives the format.

#include <filesystem>
#include <optional>
#include <set>

#include "manifest/tensors.h"
#include "manifest/text_pattern.h"
#include "op/operator.h"

namespace tilescope {

struct Manifest {
  struct Named {
    std::string name;
    Formula formula;
  };
  struct Argument {
    std::string name, help;
    std::optional<std::vector<int64_t>> initial;
    /// Where a node has it: in an attribute, or as the shape of an input.
    std::string attribute;
    int64_t shapeOfInput = -1;
  };
  struct Knob {
    std::string name, help;
    /// Either these three, or `values`.
    std::optional<Formula> min, max, step;
    std::vector<int64_t> values;
    Formula initial;
    std::vector<int64_t> worthTrying;
    /// The macro that it sets, if it is fixed at compile time.
    std::string define;
  };
  struct Buffer {
    std::string name;
    Formula bytes, copies;
  };
  struct Macro {
    std::string name;
    TextPattern text;
  };
  /// How the entry of an Ascend C source is called.
  struct AscendC {
    bool isPresent = false;
    /// With its namespace and its template arguments.
    TextPattern entry;
    /// The names of tensors and scalars, `tiling` and `null`.
    std::optional<std::vector<std::string>> parameters;
    std::vector<RecordMember> scalars;
    /// The tiling's name, if only the host declares it.
    std::string tilingStruct;
    std::optional<Formula> tilingKey;
    bool hasAutoSync = true;
  };

  std::filesystem::path file;
  /// The files that it names: sources, their headers, tensors and the tiler's script.
  std::set<std::filesystem::path> namedFiles;
  std::string name, entry;
  std::vector<std::string> serves;
  std::vector<DataType> types;
  std::vector<int64_t> exampleShape;
  std::vector<Argument> arguments;
  std::vector<Named> sizes;
  std::vector<ManifestTensor> tensors;
  std::vector<Knob> knobs;
  std::vector<Named> constraints;
  std::vector<RecordMember> members;
  std::vector<Macro> macros;
  AscendC ascend;
  std::vector<Buffer> buffers;
  std::optional<Formula> blocks, threads;
  /// What the blocks share out, and how much of it each takes.
  std::optional<Formula> items, itemsPerBlock;
  /// If not empty, it prints the members, the buffers and the launch.
  std::vector<std::string> command;
  UserKernel kernel;
};

inline constexpr int64_t kMaxManifestBytes = 1 << 20;

/// Reads the file and its sources, but compiles and starts nothing. An error has the line of the
/// mistake.
Result<Manifest> readManifest(const std::filesystem::path& file);

/// Planning with it may start the manifest's command.
Operator makeOperator(Manifest manifest);

// The names that every expression may use, and those that all but sizes and tensors may.
Scope scopeOf(const Workload& work);
void addToScope(const Soc& soc, Scope& scope);

/// Makes the folder of a new kernel, which must not exist or be empty. Returns the kernel's name.
Result<std::string> makeKernelFolder(const std::filesystem::path& folder);
/// Writes a working kernel into the new folder `folder`, and names it after that. Returns its
/// manifest.
Result<std::filesystem::path> writeNewKernel(const std::filesystem::path& folder);

}  // namespace tilescope
