#pragma once

#include <QObject>

#include "draw/styles.h"
#include "gui/state/controller.h"

namespace tilescope {

enum class Job : uint8_t;

/// Where the user is in a graph, and how it is grouped and coloured. Layouts run as `job`, and the
/// last picture stays until the next is ready.
class Navigator final : public QObject {
  Q_OBJECT

 public:
  Navigator(Controller& controller, Jobs& jobs, Job job)
      : controller_(controller), jobs_(jobs), job_(job) {}

  const std::optional<Analysis>& analysis() const { return analysis_; }
  /// Null until a layout has ended. The next four are valid while there is a picture.
  const Picture* picture() const { return picture_ ? &*picture_ : nullptr; }
  const Colouring& colouring() const { return *colouring_; }
  const BriefShapes& brief() const { return *brief_; }
  const std::vector<NodeStyle>& styles() const { return styles_; }
  /// By box: how many of its nodes the last edit moved between static and dynamic.
  const std::vector<int64_t>& moved() const { return movedByBox_; }
  const std::vector<std::string>& path() const { return path_; }
  Grouping grouping() const { return grouping_; }
  ColourBy colourBy() const { return colourBy_; }
  bool showsAll() const { return showsAll_; }
  bool isFocused() const { return focus_.has_value(); }
  bool isTunable(NodeId id) const { return tunable_.contains(id); }
  bool isBusy() const;
  /// Whether its nodes are those that the controller selects.
  bool showsOpenGraph() const;

  /// Keeps the place as far as the new graph has it. What differs from
  /// `before`, by default the last analysis, is marked as moved.
  void show(std::optional<Analysis> analysis, const Analysis* before = nullptr);
  void setGrouping(Grouping grouping);
  /// Also constants and shape arithmetic.
  void setShowsAll(bool showsAll);
  void setColourBy(ColourBy by);
  void setTimes(std::vector<double> timesUs);
  void setTunable(std::set<NodeId> nodes);
  /// Only these nodes, or with nothing, all.
  void focusOn(std::optional<std::vector<NodeId>> nodes);

  void open(std::vector<std::string> path);
  /// Opens a group of the picture in place, or closes it.
  void toggle(GroupId group);
  void goUp();
  /// Opens the group that shows the node, and unfolds it if need be.
  void reveal(NodeId id);
  /// Has the view move to the box that is or holds the node, once there is a picture.
  void centreOn(NodeId id);

 signals:
  void pictureChanged();
  void stylesChanged();
  void tunableChanged();
  void centred(tilescope::NodeId id);

 private:
  void draw(std::vector<std::string> path, NodeId revealed = kNone);
  void regroup();
  void restyle();

  Controller& controller_;
  Jobs& jobs_;
  Job job_;
  std::optional<Analysis> analysis_;
  Grouping grouping_ = Grouping::Scope;
  ColourBy colourBy_ = ColourBy::Cluster;
  bool showsAll_ = false;
  NodeId awaitedCentre_ = kNone;
  std::optional<std::vector<NodeId>> focus_;
  std::vector<double> timesUs_;
  std::set<NodeId> tunable_;
  std::vector<bool> hasMoved_;

  /// Null while it must be made again.
  std::shared_ptr<const Outline> outline_;
  /// Groups of `outline_`.
  std::set<GroupId> opened_;
  std::vector<std::string> path_;
  std::optional<Picture> picture_;
  std::optional<Colouring> colouring_;
  std::optional<BriefShapes> brief_;
  std::vector<NodeStyle> styles_;
  std::vector<int64_t> movedByBox_;
};

}  // namespace tilescope
