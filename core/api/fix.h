#pragma once

#include "api/choices.h"
#include "model/verification.h"
#include "rewrite/fix_plan.h"

namespace tilescope::api {

struct FixRequest {
  Source source;
  /// They add to those that a session has recorded.
  FixOptions options;
  /// A folder, or for a single piece an .onnx file. With none, nothing is written or verified.
  std::filesystem::path output;
  /// The .npy files to verify with, by input. Other inputs get seeded values.
  std::map<std::string, std::filesystem::path> inputs;
  bool skipsVerifying = false;
  /// The chip of the `atc` commands.
  std::string soc;
  std::filesystem::path sessionFile;
};

struct FixResult {
  /// The model as it was.
  Analysis original;
  FixPlan plan;
  /// What a session keeps of it.
  SessionFix record;
  /// One for each piece. It is empty for the host, and if nothing is written.
  std::vector<AtcCommand> commands;
  std::vector<std::filesystem::path> files;
  Verification verification;
  std::vector<Message> warnings;
  /// False if the result differs from the original. The files are written even so.
  bool passes = true;
};

/// Rewrites an ONNX model into static pieces, writes them, and checks that they compute the same.
Result<FixResult> fix(Services& services, const FixRequest& request, const Monitor& monitor = {});

std::string jsonOf(const FixResult& result);

}  // namespace tilescope::api
