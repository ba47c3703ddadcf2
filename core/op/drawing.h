#pragma once

#include <string>
#include <vector>

#include "base/message.h"

namespace tilescope {

/// A picture as data, which the window and the reports both paint. Positions run from 0 to 1,
/// rightwards and upwards.
struct Drawing {
  /// The first four tell things apart; a label or a legend always says the same in words.
  enum class Tone : uint8_t { Blue, Orange, Green, Purple, Grey, Empty, Alert };

  struct Point {
    double x, y;
  };
  struct Patch {
    double x, y, width, height;
    Tone tone;
    /// From 0, palest, to 1.
    double strength = 0.5;
    std::string label;
    Message tip;
    /// Without one, neighbours of one tone look like one region.
    bool hasOutline = true;
    /// Written above the patch, as a bar's value is.
    std::string caption;
  };
  struct Dot {
    Point at;
    Tone tone;
    bool isMarked = false;
    std::string label;
    Message tip;
  };
  struct Line {
    std::vector<Point> points;
    Tone tone;
  };
  struct Axis {
    struct Tick {
      double at;
      std::string label;
    };
    Message title;
    std::vector<Tick> ticks;
  };
  struct Key {
    Tone tone;
    Message meaning;
  };

  Message title;
  /// The height of the area inside the axes, in pixels.
  int height = 120;
  Axis x, y;
  std::vector<Patch> patches;
  std::vector<Line> lines;
  std::vector<Dot> dots;
  std::vector<Key> legend;

  static Tone toneOf(int64_t index) { return static_cast<Tone>(index % 4); }
};

}  // namespace tilescope
