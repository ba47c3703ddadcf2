#pragma once

// A user's kernel, as its TOML file describes it. docs/own-kernels.md gives the format.

#include <filesystem>
#include <optional>
#include <set>

#include "manifest/formula.h"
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
  struct Tensor {
    std::string name;
    TensorSpec::Role role;
    Formula elements;
    /// By default the workload's.
    std::optional<DataType> type;
    std::optional<UserFile> file;
    /// Zeroed before each launch, within the time.
    bool isCleared = false;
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
  struct Member {
    std::string name;
    DataType type = DataType::Int64;
    /// `factor * value / divisor`. An integer has only `value`.
    Formula value;
    double factor = 1;
    std::optional<Formula> divisor;
  };
  struct Buffer {
    std::string name;
    Formula bytes, copies;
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
  std::vector<Tensor> tensors;
  std::vector<Knob> knobs;
  std::vector<Named> constraints;
  std::vector<Member> members;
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

/// Writes a working kernel into the new folder `folder`, and names it after that. Returns its
/// manifest.
Result<std::filesystem::path> writeNewKernel(const std::filesystem::path& folder);

}  // namespace tilescope
