#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tilescope::timeline {

/// The units of a core, which run side by side, each in order. They are listed as data flows.
enum class Pipe : uint8_t { Scalar, Mte2, Mte1, Cube, Fixpipe, Vector, Mte3 };

inline constexpr size_t kPipes = 7;
inline constexpr std::array<std::string_view, kPipes> kPipeNames = {
    "scalar", "mte2", "mte1", "cube", "fixpipe", "vector", "mte3"};

constexpr size_t indexOf(Pipe pipe) { return static_cast<size_t>(pipe); }
constexpr std::string_view nameOf(Pipe pipe) { return kPipeNames[indexOf(pipe)]; }

/// A place in a kernel's source that makes one kind of call.
struct Site {
  /// As the kernel spells it.
  std::string call;
  std::string file;
  int64_t line = 0;
  /// What the model knows it as, if not by its own name.
  std::string costName;
  int64_t elementBytes = 4;

  /// "mean.asc:52"; empty if it is not known.
  std::string place() const { return file.empty() ? "" : file + ":" + std::to_string(line); }
};

}  // namespace tilescope::timeline
