#pragma once

#include <map>
#include <string>

#include "base/json.h"

namespace tilescope {

/// What a worker needs to run a user's kernel. It travels with each request, so a worker never
/// reads a manifest, and one on another machine needs none of the user's files.
struct UserKernel {
  /// What gives an output its expected values, unless the workload has a file for it.
  enum class Oracle : uint8_t { DefaultConfig, Reference, Files, Script };
  struct Range {
    double low = -1, high = 1;
  };

  /// By a device's language, each with its own headers pasted in.
  std::map<std::string, std::string> sources;
  /// By language, where a source is launched through a wrapper, and not by the Plan's entry.
  std::map<std::string, std::string> wrappers;
  Oracle oracle = Oracle::DefaultConfig;
  /// C++, which runs on the host as one block; or a Python script, with the name of its file.
  std::string referenceSource, referenceEntry, referenceFile;
  /// A float may be off by `absolute + relative * |expected|`. Negative: by its type.
  double relativeTolerance = -1, absoluteTolerance = -1;
  /// The ranges of the generated inputs, by name.
  std::map<std::string, Range> ranges;

  /// A hash of all that a trial on a device of this language depends on.
  std::string hashFor(const std::string& language) const;
};

// Reading may throw Json::exception.
void to_json(Json& json, const UserKernel& kernel);
void from_json(const Json& json, UserKernel& kernel);

}  // namespace tilescope
