#pragma once

#include <optional>

#include "base/json.h"
#include "import/dump_folder.h"

namespace tilescope {

enum class StageState : uint8_t { NotAsked, Unreadable, Absent, Static, Dynamic };

std::string stateName(StageState state);

/// A folder of GE dumps, and what each stage holds of one node.
struct StageHistory {
  DumpFolder folder;
  std::vector<StageState> states;
  std::vector<std::string> outputs;  ///< The node's, or why the stage is unreadable.
  /// Where its last dynamic spell began; nothing if it ends up static. Early stages, whose shapes
  /// are not inferred yet, would otherwise always be named.
  std::optional<size_t> turnedDynamic;

  Message verdict(const std::string& node) const;
};

void to_json(Json& json, const StageHistory& history);

}  // namespace tilescope
