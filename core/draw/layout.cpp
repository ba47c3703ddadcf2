#include "draw/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <map>
#include <sstream>

#include "base/subprocess.h"

namespace tilescope {
namespace {

// `dot` takes a tenth of a second for 300 nodes, and minutes for a few thousand.
constexpr size_t kBoxesPerChunk = 300;
constexpr size_t kArrowsPerChunk = 700;
constexpr size_t kMostCachedLayouts = 500;
constexpr double kPointsPerInch = 72;
constexpr double kChunkGap = 36;
constexpr std::chrono::seconds kTimeLimit(30);

using ArrowIndex = std::map<std::pair<size_t, size_t>, size_t>;

struct Chunk {
  size_t begin, end;
  ArrowIndex arrows;
  double width = 0, height = 0;
};

std::string dotSource(const Diagram& diagram, const Chunk& chunk) {
  std::string source =
      "digraph{nodesep=0.25;ranksep=0.42;nslimit=4;nslimit1=4;mclimit=0.5;"
      "node[shape=box,fixedsize=true,label=\"\"];edge[arrowhead=none];\n";
  for (size_t i = chunk.begin; i < chunk.end; ++i) {
    source +=
        fmt::format("{}[width={:.3f},height={:.3f}];\n", i, diagram.boxes[i].width / kPointsPerInch,
                    diagram.boxes[i].height / kPointsPerInch);
  }
  for (const auto& [ends, index] : chunk.arrows)
    source += fmt::format("{}->{};\n", ends.first, ends.second);
  return source + "}\n";
}

/// Reads `dot -Tplain`, placing the chunk's top at `top` and its middle at x = 0.
Status readPlain(const std::string& plain, double top, Chunk& chunk, Diagram& diagram) {
  std::istringstream text(plain);
  text.imbue(std::locale::classic());
  const auto readPoint = [&] {
    Point inches;
    text >> inches.x >> inches.y;
    return Point{inches.x * kPointsPerInch - chunk.width / 2,
                 top + chunk.height - inches.y * kPointsPerInch};
  };
  for (std::string word; text >> word; std::getline(text, word)) {
    size_t from = 0;
    size_t to = 0;
    size_t count = 0;
    if (word == "stop") return {};
    if (double scale = 1; word == "graph" && text >> scale >> chunk.width >> chunk.height) {
      chunk.width *= kPointsPerInch;
      chunk.height *= kPointsPerInch;
    } else if (word == "node" && text >> from && from < diagram.boxes.size()) {
      diagram.boxes[from].center = readPoint();
    } else if (word == "edge" && text >> from >> to >> count && chunk.arrows.contains({from, to})) {
      auto& curve = diagram.arrows[chunk.arrows.at({from, to})].curve;
      while (curve.size() < count && text) curve.push_back(readPoint());
    }
  }
  return fail(Errc::LayoutFailed, "Graphviz's dot gave no layout");
}

Result<std::string> runDot(const std::string& source, const std::stop_token& stop) {
  const auto dot = Subprocess::start({"dot", "-q", "-Tplain"});
  if (!dot) return fail(Errc::LayoutFailed, "{}; install Graphviz", dot.error().message);
  const Deadline deadline = Deadline::after(kTimeLimit, stop);
  TS_TRY((*dot)->write(source, deadline));
  return (*dot)->finish(deadline);
}

/// For the arrows that `dot` did not see.
std::vector<Point> directCurve(const Box& from, const Box& to) {
  const Point start{from.center.x, from.center.y + from.height / 2};
  const Point end{to.center.x, to.center.y - to.height / 2};
  const double bend = std::clamp(std::abs(end.y - start.y) / 2, 12.0, 120.0);
  return {start, {start.x, start.y + bend}, {end.x, end.y - bend}, end};
}

Result<Diagram> layOutAfresh(Diagram diagram, const std::stop_token& stop) {
  std::vector<Chunk> chunks;
  for (size_t begin = 0; begin < diagram.boxes.size(); begin += kBoxesPerChunk) {
    chunks.push_back({begin, std::min(begin + kBoxesPerChunk, diagram.boxes.size())});
  }
  for (size_t i = 0; i < diagram.arrows.size(); ++i) {
    const Arrow& arrow = diagram.arrows[i];
    Chunk& chunk = chunks[arrow.from / kBoxesPerChunk];
    if (!arrow.isFree && arrow.to >= chunk.begin && arrow.to < chunk.end &&
        chunk.arrows.size() < kArrowsPerChunk) {
      chunk.arrows.emplace(std::pair(arrow.from, arrow.to), i);
    }
  }
  for (Chunk& chunk : chunks) {
    const double top = diagram.height + (chunk.begin > 0 ? kChunkGap : 0);
    TS_TRY(readPlain(TS_TRY(runDot(dotSource(diagram, chunk), stop)), top, chunk, diagram));
    diagram.width = std::max(diagram.width, chunk.width);
    diagram.height = top + chunk.height;
  }
  for (Box& box : diagram.boxes) box.center.x += diagram.width / 2;
  for (Arrow& arrow : diagram.arrows) {
    for (Point& point : arrow.curve) point.x += diagram.width / 2;
    if (arrow.curve.size() < 4)
      arrow.curve = directCurve(diagram.boxes[arrow.from], diagram.boxes[arrow.to]);
  }
  return diagram;
}

}  // namespace

Result<Diagram> LayoutCache::layOut(const Diagram& diagram, const std::stop_token& stop) {
  std::string key;
  for (const Box& box : diagram.boxes) key += fmt::format("{:.0f}x{:.0f} ", box.width, box.height);
  for (const Arrow& arrow : diagram.arrows) {
    key += fmt::format("{}{}{} ", arrow.from, arrow.isFree ? '~' : '>', arrow.to);
  }
  if (const std::scoped_lock lock(mutex_); known_.contains(key)) return known_[key];
  const Diagram placed = TS_TRY(layOutAfresh(diagram, stop));
  const std::scoped_lock lock(mutex_);
  if (known_.size() == kMostCachedLayouts) known_.clear();
  return known_[key] = placed;
}

size_t LayoutCache::size() const {
  const std::scoped_lock lock(mutex_);
  return known_.size();
}

}  // namespace tilescope
