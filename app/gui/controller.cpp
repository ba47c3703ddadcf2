#include "gui/controller.h"

#include <algorithm>

#include "graph/extract.h"
#include "gui/kernel_controller.h"
#include "gui/widgets.h"
#include "report/table.h"
#include "session/export.h"

namespace tilescope {
namespace {

constexpr int64_t kFocusRadius = 2;

}  // namespace

Controller::Controller(Workbench& workbench) : workbench_(workbench) {
  for (const JobSlot& job : jobs_)
    connect(&job, &JobSlot::busyChanged, this, &Controller::busyChanged);
  connect(this, &Controller::busyChanged, this, [this] {
    if (!isBusy(Job::Run) && std::exchange(owesExplanation_, false)) explain();
  });
  kernels_ = std::make_unique<KernelController>(*this, workbench);
}

Controller::~Controller() = default;

bool Controller::isBusy() const { return std::ranges::any_of(jobs_, &JobSlot::isBusy); }

void Controller::stop() {
  owesExplanation_ = false;
  const bool wasCutting = isBusy(Job::Cut);
  for (JobSlot& job : jobs_) job.cancel();
  if (wasCutting) refreshAnalysis();
}

void Controller::fail(Job job, const Error& error) {
  // The controls go back to the settings that hold.
  if (job == Job::Cut) refreshAnalysis();
  report(error);
}

void Controller::report(const Error& error) { emit failed(toQt(plainLine(error.message.text()))); }

void Controller::open(const std::filesystem::path& path) {
  start(
      Job::Open, [path](const std::stop_token&) { return openSession(path); },
      [this](const Session& session) { adopt(session); });
}

void Controller::adopt(Session session) {
  owesExplanation_ = false;
  for (size_t job = 0; job < jobs_.size(); ++job) {
    if (static_cast<Job>(job) != Job::Export && static_cast<Job>(job) != Job::History)
      jobs_[job].cancel();
  }
  session_ = std::move(session);
  hasUnsavedWork_ = false;
  picture_.reset();
  selection_.clear();
  nodeTimes_ = {};
  emit pictureChanged();
  emit opened();
  refreshAnalysis();
  emit selectionChanged();
  emit trialsChanged();
  showWholeGraph();
}

void Controller::refreshAnalysis() {
  wanted_ = analysis() != nullptr ? analysis()->settings() : Settings();
  explanation_ = {};
  emit analysisChanged();
  emit explanationChanged();
  explain();
}

void Controller::explain() {
  if (analysis() == nullptr) return;
  start(
      Job::Explain,
      [current = *analysis()](const std::stop_token& stop) { return explainGraph(current, stop); },
      [this](const Explanation& explanation) {
        explanation_ = explanation;
        emit explanationChanged();
      });
}

void Controller::edit(const SettingsEdit& change) {
  if (analysis() == nullptr) return;
  Settings settings = wanted_;
  if (const Status changed = change(settings); !changed) return fail(Job::Cut, changed.error());
  if (settings == wanted_) return;
  wanted_ = settings;
  start(
      Job::Cut,
      [current = *analysis(), settings](const std::stop_token&) { return current.with(settings); },
      [this](const Analysis& next) {
        session_.analysis = next;
        hasUnsavedWork_ = true;
        refreshAnalysis();
      });
}

void Controller::select(std::vector<NodeId> nodes) {
  if (nodes == selection_) return;
  selection_ = std::move(nodes);
  emit selectionChanged();
}

void Controller::find(const std::string& text) {
  if (analysis() == nullptr) return;
  select(searchNodes(analysis()->graph(), text));
  emit informed(tr("Nodes found: %1").arg(selection_.size()));
}

void Controller::draw(std::vector<NodeId> nodes) {
  start(
      Job::Draw,
      [current = *analysis(), nodes = std::move(nodes)](const std::stop_token& stop) {
        return drawNodes(current.graph(), nodes, stop);
      },
      [this](const Picture& picture) {
        picture_ = std::make_shared<const Picture>(picture);
        emit pictureChanged();
      });
}

void Controller::showWholeGraph() {
  if (analysis() != nullptr) draw(nodesToDraw(analysis()->graph()));
}

void Controller::focusOnSelection() {
  if (selection_.empty()) return;
  const Graph& graph = analysis()->graph();
  Result<std::vector<NodeId>> nodes = selection_;
  if (selection_.size() == 1) nodes = neighbourhood(graph, selection_[0], kFocusRadius);
  if (selection_.size() == 2) nodes = nodesBetween(graph, selection_[0], selection_[1]);
  if (!nodes) return fail(Job::Draw, nodes.error());
  draw(std::move(*nodes));
}

void Controller::setNodeTimes(NodeTimes times) {
  nodeTimes_ = std::move(times);
  emit nodeTimesChanged();
}

void Controller::change(const std::function<void(Session&)>& act, bool isWork) {
  act(session_);
  hasUnsavedWork_ |= isWork;
  emit trialsChanged();
}

void Controller::save(const std::filesystem::path& path) {
  // On this thread: closing the window waits for the answer, and no edit may slip in between.
  if (const Status written = saveSession(session_, path); !written)
    return fail(Job::Export, written.error());
  hasUnsavedWork_ = false;
  emit saved();
  emit informed(tr("Saved %1").arg(toQt(path.string())));
}

void Controller::write(
    const std::filesystem::path& path,
    const std::function<Status(const Session&, const std::stop_token&)>& writer) {
  if (isBusy(Job::Export)) return emit failed(tr("Another export is still being written."));
  start(
      Job::Export,
      [writer, path, session = session_](const std::stop_token& stop) {
        return writer(session, stop).map([&] { return path; });
      },
      [this](const std::filesystem::path& written) {
        emit informed(tr("Wrote %1").arg(toQt(written.string())));
      });
}

void Controller::exportReport(const std::filesystem::path& path) {
  write(path, [&workbench = workbench_, path](const Session& session, const std::stop_token& stop) {
    return tilescope::exportReport(workbench, session, path, stop);
  });
}

void Controller::exportCut(const std::filesystem::path& path) {
  write(path, [path](const Session& session, const std::stop_token& stop) {
    return tilescope::exportCut(session, path, stop);
  });
}

}  // namespace tilescope
