#include "gui/state/navigator.h"

#include <algorithm>

#include "api/browse.h"
#include "gui/state/discard.h"
#include "gui/state/jobs.h"

namespace tilescope {

bool Navigator::isBusy() const { return jobs_.isBusy(job_); }

bool Navigator::showsOpenGraph() const {
  return analysis_ && controller_.analysis() != nullptr &&
         &analysis_->graph() == &controller_.analysis()->graph();
}

void Navigator::show(std::optional<Analysis> analysis, const Analysis* before) {
  std::optional<Analysis> last = std::exchange(analysis_, std::move(analysis));
  const auto hasSameGraph = [&](const Analysis* other) {
    return other != nullptr && analysis_ && &other->graph() == &analysis_->graph();
  };
  const bool keepsGraph = last && hasSameGraph(&*last);
  if (before == nullptr && keepsGraph) before = &*last;
  hasMoved_.assign(analysis_ ? analysis_->graph().nodes.size() : 0, false);
  for (size_t id = 0; hasSameGraph(before) && id < hasMoved_.size(); ++id) {
    hasMoved_[id] = before->partition().placements[id] != analysis_->partition().placements[id];
  }
  discardLater(std::move(last));
  if (keepsGraph) {
    restyle();
    if (grouping_ == Grouping::Cluster) regroup();
    return;
  }
  picture_.reset();
  focus_.reset();
  timesUs_.clear();
  tunable_.clear();
  awaitedCentre_ = kNone;
  if (!analysis_) path_.clear();
  regroup();
  emit pictureChanged();
}

void Navigator::setGrouping(Grouping grouping) {
  if (std::exchange(grouping_, grouping) != grouping) regroup();
}

void Navigator::setShowsAll(bool showsAll) {
  if (std::exchange(showsAll_, showsAll) != showsAll) regroup();
}

void Navigator::setColourBy(ColourBy by) {
  colourBy_ = by;
  restyle();
}

void Navigator::setTimes(std::vector<double> timesUs) {
  const bool hadTimes = !std::exchange(timesUs_, std::move(timesUs)).empty();
  if (hadTimes || !timesUs_.empty()) restyle();
}

void Navigator::setTunable(std::set<NodeId> nodes) {
  if (std::exchange(tunable_, std::move(nodes)) != tunable_) emit tunableChanged();
}

void Navigator::focusOn(std::optional<std::vector<NodeId>> nodes) {
  focus_ = std::move(nodes);
  outline_.reset();
  draw({}, focus_ || !showsOpenGraph() ? kNone : controller_.selectedNode());
}

void Navigator::open(std::vector<std::string> path) { draw(std::move(path)); }

void Navigator::toggle(GroupId group) {
  if (!outline_) return;
  if (opened_.erase(group) == 0) opened_.insert(group);
  draw(path_);
}

void Navigator::goUp() {
  if (!path_.empty()) draw({path_.begin(), path_.end() - 1});
}

void Navigator::reveal(NodeId id) {
  if (outline_ && outline_->groupOf(id) == kNone) {
    outline_.reset();
    focus_.reset();
  }
  const auto box = outline_ && picture_ && !isBusy() ? picture_->boxOf(id) : std::nullopt;
  if (!box || picture_->boxes[*box].item.node != id) draw(path_, id);
}

void Navigator::centreOn(NodeId id) {
  awaitedCentre_ = picture_ && !isBusy() ? kNone : id;
  if (awaitedCentre_ == kNone) emit centred(id);
}

void Navigator::regroup() {
  outline_.reset();
  draw(path_);
}

void Navigator::draw(std::vector<std::string> path, NodeId revealed) {
  if (!analysis_) return jobs_.cancel(job_);
  if (!outline_) opened_.clear();
  const api::PictureRequest request{.analysis = *analysis_,
                                    .grouping = grouping_,
                                    .showsAll = showsAll_,
                                    .focus = focus_,
                                    .outline = outline_,
                                    .path = std::move(path),
                                    .revealed = revealed,
                                    .opened = opened_};
  const auto work = [request, &layouts = controller_.layouts()](api::Services&,
                                                                const api::Monitor& monitor) {
    return api::drawPicture(request, layouts, monitor.stop);
  };
  jobs_.start(job_, work, [this](api::PictureResult drawn) {
    showsAll_ = drawn.showsAll;
    outline_ = drawn.picture.outline;
    path_ = outline_->pathOf(drawn.picture.group);
    picture_ = std::move(drawn.picture);
    {
      const QSignalBlocker untilThePictureIsKnown(this);
      restyle();
    }
    emit pictureChanged();
    if (awaitedCentre_ != kNone) emit centred(std::exchange(awaitedCentre_, kNone));
  });
}

void Navigator::restyle() {
  if (picture_) {
    colouring_.emplace(*analysis_, colourBy_, timesUs_);
    brief_.emplace(analysis_->graph(), analysis_->shapes());
    styles_ = stylesOf(*analysis_, *picture_, *colouring_, *brief_);
    movedByBox_.clear();
    for (const Picture::Box& box : picture_->boxes) {
      const auto nodes = picture_->outline->nodesOf(box.item);
      movedByBox_.push_back(box.outside != kNone ? 0 : std::ranges::count_if(nodes, [&](NodeId id) {
        return hasMoved_[id];
      }));
    }
  }
  emit stylesChanged();
}

}  // namespace tilescope
