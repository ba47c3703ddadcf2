#include "gui/state/timing_controller.h"

#include "api/database.h"
#include "api/views.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"
#include "gui/state/tiling_controller.h"

namespace tilescope {
namespace {

constexpr int64_t kListedModelRuns = 200;

}  // namespace

TimingController::TimingController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs) {
  QMetaObject::invokeMethod(this, &TimingController::loadHistory, Qt::QueuedConnection);
}

bool TimingController::canTime() const {
  return controller_.analysis() != nullptr && controller_.analysis()->graph().isOnnx() &&
         !controller_.isMeasuring();
}

api::TimeRequest TimingController::request() const {
  api::TimeRequest request{.source = controller_.source()};
  request.options.device = controller_.tiling().device();
  // The threshold on screen is for the picture, and means nothing to the CPU.
  if (request.options.device.kind() == "cpu") request.source.changes.values.options.clear();
  return request;
}

void TimingController::time(const std::filesystem::path& other) {
  api::TimeRequest asked = request();
  if (!other.empty()) asked.others = {other};
  start(asked);
}

void TimingController::timeCut(const OptionSettings& options) {
  api::TimeRequest asked = request();
  asked.options.cuts = {options.at(kThresholdOption) + "," + options.at(kTopoSortOption)};
  start(asked);
}

void TimingController::start(const api::TimeRequest& request) {
  if (!canTime()) return;
  const auto work = [this, request](api::Services& services, api::Monitor monitor) {
    monitor.progress = [this, stop = monitor.stop](double /*share*/, const Message& step) {
      jobs_.post(stop, [this, step] { emit controller_.informed(toQt(step)); });
    };
    return api::time(services, request, monitor);
  };
  jobs_.startAndDeliver(Job::Measure, work, [this](const Result<api::TimeResult>& result) {
    loadHistory();
    if (!result) return controller_.report(result.error());
    controller_.change([&](Session& session) { session.timings.push_back(result->record); });
    const std::vector<Message> findings = timingFindings(result->outcome.runs);
    emit controller_.informed(findings.empty() ? tr("The runs are stored, without times.")
                                               : toQt(findings.front()));
    if (!result->passes) emit controller_.failed(linesToQt(result->warnings));
  });
  emit started();
}

void TimingController::loadHistory() {
  const auto work = [](api::Services& services, const api::Monitor& monitor) {
    return api::database(services, {.filter = {.limit = kListedModelRuns}}, monitor);
  };
  // The history of trials reports a database that cannot be read.
  jobs_.startAndDeliver(Job::ModelHistory, work, [this](const Result<api::DatabaseResult>& result) {
    if (result) history_.assign(result->modelRuns.rbegin(), result->modelRuns.rend());
    emit historyChanged();
  });
}

}  // namespace tilescope
