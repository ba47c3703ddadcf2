// Drives the real window on large graphs. It needs a display, and exits with 1 if a target is
// missed.

#include <sys/resource.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QWindow>

#include "api/services.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "gui/graph/graph_view.h"
#include "gui/main_window.h"
#include "gui/widgets/timeline_view.h"
#include "kernels/operators.h"
#include "support/files.h"
#include "support/graphs.h"
#include "timing.h"

namespace tilescope {
namespace {

constexpr double kFrameMs = 1000.0 / 60;
constexpr int kRounds = 5;

struct Program {
  explicit Program(const TempFolder& folder) : services(builtinOperators(), {folder / "t.db"}) {
    window.show();
  }

  void runUntil(const std::function<bool()>& isDone) {
    while (!isDone()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
  void settle() {
    runUntil([&] { return !controller.isBusy(); });
    QApplication::processEvents();
  }
  GraphView& view() const { return *window.findChild<GraphView*>("Graph"); }

  api::Services services;
  Controller controller{services};
  MainWindow window{controller};
};

/// As a process of its own, so that its start counts: until the window, or the picture, is painted.
[[noreturn]] void paintAndExit(const TempFolder& folder, const std::string& file) {
  Program program(folder);
  if (!file.empty()) program.window.open(file);
  program.runUntil([&] {
    return program.window.windowHandle()->isExposed() &&
           (file.empty() || program.controller.navigator().picture() != nullptr);
  });
  program.window.repaint();
  std::filesystem::remove_all(folder.path());
  _exit(0);
}

bool measureFirstPicture(const std::string& name, const std::string& file) {
  const auto run = [](const std::vector<std::string>& command) {
    return [command] {
      must(must(Subprocess::start(command, Subprocess::Errors::Keep))
               ->finish(Deadline::after(std::chrono::minutes(5))));
    };
  };
  const std::string self = programFolder() / "window-benchmark";
  const auto ms = fastestMs({run({self, "paint", file}), run({self, "paint", ""}),
                             run({programFolder() / "tilescope", "partition", file})},
                            kRounds);
  return meets(
      fmt::format(
          "{}: first picture {:.0f} ms, over 3 x {:.0f} ms to load and cut + {:.0f} ms to start",
          name, ms[0], ms[2], ms[1]),
      ms[0] / (3 * ms[2] + ms[1]), 1);
}

/// The same moves on every graph: from its middle box, zoom out and in, and pan.
void moveAbout(GraphView& view) {
  view.resetTransform();
  view.centerOn(view.boxes()[view.boxes().size() / 2]);
  for (int frame = 0; frame < 60; ++frame) {
    if (frame < 40) view.zoomBy(frame < 20 ? 0.9 : 1 / 0.9);
    if (frame >= 40)
      view.verticalScrollBar()->setValue(view.verticalScrollBar()->value() +
                                         (frame < 50 ? 25 : -25));
    view.viewport()->repaint();
  }
}

/// The top, and the groups on the way down to a node in the middle of the graph.
std::vector<std::vector<std::string>> placesIn(const Program& program) {
  const Outline& outline = *program.controller.navigator().picture()->outline;
  const auto nodes = outline.nodesOf({kNone, Outline::kTop});
  std::vector<std::vector<std::string>> places = {
      outline.pathOf(outline.groupOf(nodes[nodes.size() / 2]))};
  while (!places.back().empty()) places.push_back({places.back().begin(), places.back().end() - 1});
  return places;
}

double slowestFrameMs(Program& program) {
  if (!program.view().isVisible()) throw std::logic_error("a hidden view paints nothing");
  double slowest = 0;
  for (const auto& place : placesIn(program)) {
    program.controller.navigator().open(place);
    program.settle();
    slowest =
        std::max(slowest, fastestMs({[&] { moveAbout(program.view()); }}, kRounds).front() / 60);
  }
  // And with the same groups open in place.
  Navigator& navigator = program.controller.navigator();
  for (const auto& place : placesIn(program))
    navigator.toggle(navigator.picture()->outline->follow(place));
  program.settle();
  slowest =
      std::max(slowest, fastestMs({[&] { moveAbout(program.view()); }}, kRounds).front() / 60);
  return slowest;
}

/// The longest that a timer of 1 ms had to wait while a user did all that is slow.
double longestHoldMs(Program& program, const std::string& file, std::string& culprit) {
  Controller& controller = program.controller;
  QElapsedTimer sinceTick;
  double longest = 0;
  const char* doing = "";
  QTimer ticker;
  QObject::connect(&ticker, &QTimer::timeout, [&] {
    if (const auto held = static_cast<double>(sinceTick.restart()); held > longest)
      std::tie(longest, culprit) = std::pair(held, doing);
  });
  sinceTick.start();
  ticker.start(1);
  const auto act = [&](const char* what, const std::function<void()>& step) {
    doing = what;
    step();
    QTest::qWait(5);
    program.settle();
    QTest::qWait(5);
  };
  auto& pages = *program.window.findChild<QTabWidget*>("Pages");
  act("opening", [&] { controller.open(file); });
  const NodeId last =
      controller.navigator().picture()->outline->nodesOf({kNone, Outline::kTop}).back();
  act("selecting", [&] { controller.select({last}); });
  act("tracing", [&] { controller.trace(true); });
  act("searching", [&] { controller.find("reason:shape"); });
  for (const auto& place : placesIn(program))
    act("opening a group", [&] { controller.navigator().open(place); });
  act("a new threshold", [&] {
    controller.edit([](Settings& settings) {
      settings.options[kThresholdOption] = "12";
      return Status();
    });
  });
  act("undoing", [&] { controller.edits().undo(); });
  act("grouping", [&] { controller.navigator().setGrouping(Grouping::Cluster); });
  act("grouping", [&] { controller.navigator().setGrouping(Grouping::Scope); });
  for (const ColourBy by : {ColourBy::Cause, ColourBy::Engine, ColourBy::Cluster}) {
    act("colouring", [&] { controller.navigator().setColourBy(by); });
  }
  for (int page = pages.count() - 1; page >= static_cast<int>(Tab::Graph); --page)
    act("showing a tab", [&] { pages.setCurrentIndex(page); });
  return longest;
}

/// With no scopes in its names, and a node that feeds thousands.
std::string flatDump(int count) {
  std::string lines = "n0 Data\nn1 Op n0\n";
  for (int i = 2; i < count; ++i) {
    lines += fmt::format("n{} Op n{} n{}{}\n", i, i - 1,
                         i % 20 == 5 ? 1 : std::max(0, i - (i % 10 == 9 ? 9 : 1)),
                         i % 50 == 7 ? " ?" : "");
  }
  return geDump(lines);
}

/// A core that copies in, works and copies out, tile after tile.
std::shared_ptr<timeline::Timeline> timelineOf(int calls) {
  using timeline::Pipe;
  auto made = std::make_shared<timeline::Timeline>();
  made->sites = {{"DataCopy", "k.asc", 10}};
  made->cores.resize(1);
  constexpr std::array kPipes = {Pipe::Mte2, Pipe::Vector, Pipe::Mte3};
  for (int call = 0; call < calls; ++call) {
    const double start = 100.0 * call;
    made->cores[0][indexOf(kPipes[call % 3])].push_back({start, made->end = start + 100, 0, 0, 1,
                                                         4096, call % 3 > 0 ? call / 3 : -1,
                                                         kPipes[(call + 2) % 3]});
  }
  return made;
}

/// The slowest of four zooms, from nearly all of the time down to a few calls.
bool measureTimelinePanning() {
  std::array<TimelineView, 2> views{TimelineView("Timeline"), TimelineView("Timeline")};
  std::array<double, 2> slowest{};
  for (size_t i = 0; i < 2; ++i) {
    views[i].resize(1200, 200);
    views[i].setTracks({{timelineOf(i == 0 ? 1'000 : 1'000'000), {}}});
    views[i].show();
    if (!QTest::qWaitForWindowExposed(&views[i])) return false;
  }
  for (const double zoom : {1.2, 10.0, 1e3, 1e5}) {
    const auto pan = [zoom](TimelineView& view) {
      view.zoomToFit();
      view.zoomBy(zoom);
      for (int frame = 0; frame < 60; ++frame) {
        view.panBy(frame % 20 < 10 ? 0.01 : -0.01);
        view.repaint();
      }
    };
    const auto ms = fastestMs({[&] { pan(views[0]); }, [&] { pan(views[1]); }}, kRounds);
    for (size_t i = 0; i < 2; ++i) slowest[i] = std::max(slowest[i], ms[i] / 60);
  }
  return meets(
      fmt::format("A timeline of a million calls: a frame {:.2f} ms, over {:.2f} ms for a thousand",
                  slowest[1], slowest[0]),
      slowest[1] / slowest[0], 2);
}

int run(const TempFolder& folder) {
  std::map<std::string, std::string> files = {
      {"100,000 nodes", folder.write("flat.txt", flatDump(100'000))}};
  const auto llama = sharedFolder() / "corpus/onnx/exported/llama_80_layers.onnx.gz";
  if (std::filesystem::exists(llama)) files["Llama"] = llama;
  if (!files.contains("Llama")) fmt::print("Llama is skipped: there is no ../shared folder\n");
  const std::string small = folder.write("small.txt", flatDump(500));

  bool passes = measureTimelinePanning();
  Program program(folder);
  for (const auto& [name, file] : files) {
    passes &= measureFirstPicture(name, file);
    program.controller.open(small);
    program.settle();
    const double usual = slowestFrameMs(program);
    std::string culprit;
    const double held = longestHoldMs(program, file, culprit);
    const double frame = slowestFrameMs(program);
    passes &= meets(
        fmt::format("{}: a frame {:.2f} ms, over {:.2f} ms for 500 nodes", name, frame, usual),
        frame / usual, 2);
    passes &= meets(fmt::format("{}: longest hold {:.0f} ms ({}), in frames", name, held, culprit),
                    held / kFrameMs, 6);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return meets("Peak memory in MB", usage.ru_maxrss * 1024 / 1e6, 1000) && passes ? 0 : 1;
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  const tilescope::TempFolder folder;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
    qputenv(variable, folder.path().c_str());
  const QApplication application(argc, argv);
  tilescope::applyTheme(tilescope::Theme::Light);
  if (argc == 3) tilescope::paintAndExit(folder, argv[2]);
  return tilescope::run(folder);
}
