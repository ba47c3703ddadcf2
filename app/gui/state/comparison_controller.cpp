#include "gui/state/comparison_controller.h"

#include "api/views.h"
#include "api/workspace.h"
#include "flags/command_line.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"

namespace tilescope {

ComparisonController::ComparisonController(Controller& controller, Jobs& jobs)
    : controller_(controller),
      jobs_(jobs),
      before_(controller, jobs, Job::DrawBefore),
      after_(controller, jobs, Job::DrawAfter) {
  connect(&before_, &Navigator::pictureChanged, this, [this] { follow(before_, after_); });
  connect(&after_, &Navigator::pictureChanged, this, [this] { follow(after_, before_); });
  connect(&controller, &Controller::opened, this, &ComparisonController::restore);
}

void ComparisonController::restore() {
  other_.reset();
  emit otherChanged();
  const SessionViews& views = controller_.session().views;
  if (!views.compared.empty()) return openOther(views.compared, views.comparesWithGe);
  if (!views.pinned || controller_.analysis() == nullptr) return;
  const auto work = [source = controller_.source(), settings = *views.pinned](
                        api::Services&, const api::Monitor&) -> Result<Session> {
    Session session = *source.opened;
    session.analysis = TS_TRY(api::applySettings(*session.analysis, settings));
    return session;
  };
  jobs_.start(Job::OpenOther, work, [this](Session session) {
    other_ = {api::sourceOf(std::move(session)), tr("the pinned cut")};
    emit otherChanged();
  });
}

void ComparisonController::follow(Navigator& leader, Navigator& follower) {
  if (leader.picture() == nullptr || std::exchange(follower_, nullptr) == &leader) return;
  if (follower.picture() == nullptr || follower.path() == leader.path()) return;
  follower_ = &follower;
  follower.open(leader.path());
}

void ComparisonController::pinPartition() {
  if (controller_.analysis() == nullptr) return;
  other_ = {controller_.source(), tr("the pinned cut")};
  controller_.changeViews([&](SessionViews& views) {
    views.pinned = controller_.analysis()->settings();
    views.compared.clear();
  });
  emit otherChanged();
}

void ComparisonController::compareWith(const std::filesystem::path& path) {
  openOther(path, /*isGePartition=*/false);
}

void ComparisonController::checkAgainstGe(const std::filesystem::path& path) {
  openOther(path, /*isGePartition=*/true);
}

void ComparisonController::openOther(const std::filesystem::path& path, bool isGePartition) {
  controller_.protectInput(path);
  const auto work = [path](api::Services& services, const api::Monitor&) -> Result<Session> {
    Session session = TS_TRY(api::open(services, {path}));
    TS_TRY(session.requireAnalysis());
    return session;
  };
  // A job of its own, which an edit that compares again does not stop.
  jobs_.start(Job::OpenOther, work, [=, this](Session session) {
    other_ = {api::sourceOf(std::move(session)), toQt(path.filename().string()), isGePartition};
    controller_.changeViews([&](SessionViews& views) {
      views.pinned.reset();
      views.compared = std::filesystem::absolute(path);
      views.comparesWithGe = isGePartition;
    });
    emit otherChanged();
  });
}

Message ComparisonController::summary() const {
  return changeText(*other_->source.opened->analysis, *controller_.analysis());
}

void ComparisonController::showNode(NodeId id) {
  after_.centreOn(id);
  if (before_.showsOpenGraph()) before_.centreOn(id);
}

void ComparisonController::compare(const std::function<void(Table)>& show) {
  if (!hasBothSides()) return;
  const std::optional<Analysis>& other = other_->source.opened->analysis;
  before_.show(other, controller_.analysis());
  after_.show(controller_.session().analysis, &*other);
  if (other_->isGePartition) {
    const api::PartitionRequest request{.source = controller_.source(),
                                        .geDump = other_->source.path};
    controller_.setCommand(Tab::Compare, commandLineOf(request, jobs_.services()));
    return jobs_.ask(Job::Compare, api::partition, request,
                     [show](const api::PartitionResult& result) {
                       show(result.differences ? differenceTable(*result.differences) : Table());
                     });
  }
  const api::DiffRequest request{.before = other_->source, .after = controller_.source()};
  controller_.setCommand(Tab::Compare, commandLineOf(request, jobs_.services()));
  const auto work = [request](api::Services& services,
                              const api::Monitor& monitor) -> Result<Table> {
    const api::DiffResult result = TS_TRY(api::diff(services, request, monitor));
    return diffTable(result.before, result.after, result.diff);
  };
  jobs_.start(Job::Compare, work, show);
}

}  // namespace tilescope
