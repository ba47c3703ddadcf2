#pragma once

#include "gui/state/navigator.h"
#include "report/table.h"

namespace tilescope {

/// Compares the open graph with another file, with a pinned partition of itself, or with GE's own.
class ComparisonController final : public QObject {
  Q_OBJECT
 public:
  ComparisonController(Controller& controller, Jobs& jobs);

  /// The two pictures. The side that the user moves takes the other along.
  Navigator& before() { return before_; }
  Navigator& after() { return after_; }
  bool hasBothSides() const { return other_ && controller_.analysis() != nullptr; }
  /// What the left side is, in words.
  const QString& otherName() const { return other_->name; }

  /// The static shares of both sides, and the settings between them.
  Message summary() const;

  /// Moves both pictures to a node of the open graph.
  void showNode(NodeId id);
  void pinPartition();
  void compareWith(const std::filesystem::path& path);
  /// `path` is GE's After_DSP dump of the open graph.
  void checkAgainstGe(const std::filesystem::path& path);
  /// Draws both sides, and hands a table of their differences to `show`, on the GUI thread.
  void compare(const std::function<void(Table)>& show);

 signals:
  void otherChanged();

 private:
  struct Other {
    api::Source source;
    QString name;
    bool isGePartition = false;
  };

  /// Takes the other side from the session that has been opened.
  void restore();
  void openOther(const std::filesystem::path& path, bool isGePartition);
  void follow(Navigator& leader, Navigator& follower);

  Controller& controller_;
  Jobs& jobs_;
  Navigator before_, after_;
  /// The side that was last told to follow, so that it does not lead in turn.
  const Navigator* follower_ = nullptr;
  std::optional<Other> other_;
};

}  // namespace tilescope
