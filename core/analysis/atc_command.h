#pragma once

// Commands for `atc`, CANN's model compiler.

#include <filesystem>

#include "analysis/analysis.h"
#include "soc/soc.h"

namespace tilescope {

/// What a command needs besides the graph and its settings.
struct AtcTarget {
  std::filesystem::path model;
  /// As `findSoc` takes it.
  std::string soc{kDefaultSoc};
};

struct AtcCommand {
  /// For a shell. Empty if no command gives this cut; for an ONNX file, `notes` then says why.
  std::string text;
  /// What a user must know to run it, such as the CANN release that a flag needs.
  std::vector<Message> notes;
};

/// The whole command that compiles the graph under its settings. `gearFlags`, if given, stand in
/// for the binding.
AtcCommand makeAtcCommand(const Analysis& analysis, const AtcTarget& target,
                          const std::string& gearFlags = {});

/// The flags that differ from ATC's defaults: the options, and `--input_shape` if any dimension is
/// bound.
std::string atcArguments(const Analysis& analysis);

/// `--input_shape`, with every input in the model's order.
std::string inputShapeFlag(const Graph& graph, const BoundInputs& inputs);

/// Why ATC may not be able to parse an ONNX file: its opset, or its nodes.
std::vector<Message> findParserProblems(const Analysis& analysis);

}  // namespace tilescope
