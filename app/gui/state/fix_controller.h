#pragma once

#include "api/fix.h"
#include "gui/state/controller.h"

namespace tilescope {

/// The static model: what the user asks of it, its plan, and writing it.
class FixController final : public QObject {
  Q_OBJECT

 public:
  FixController(Controller& controller, Jobs& jobs);

  bool canFix() const;
  const FixOptions& options() const { return options_; }
  /// The plan, or what was written from it. Nothing while it is out of date.
  const std::optional<api::FixResult>& result() const { return result_; }

  /// It can be undone. Each text has the entries of one flag, with semicolons between them.
  void setOptions(const std::string& values, const std::string& splitAt, const std::string& caps);
  /// The three texts of the present options.
  std::array<std::string, 3> optionTexts() const;

  /// Works out the plan, unless there is a result.
  void plan();
  /// Cuts the graph as it would be without one group of the explanation's causes. It can be undone.
  void preview(size_t group);
  void write(const std::filesystem::path& folder);

 signals:
  /// The graph, its settings or the options have changed.
  void outdated();
  void resultChanged();

 private:
  api::FixRequest request() const;
  void useOptions(FixOptions options);

  Controller& controller_;
  Jobs& jobs_;
  FixOptions options_;
  std::optional<api::FixResult> result_;
  /// Counts the changes that put a result out of date.
  int64_t revision_ = 0;
};

}  // namespace tilescope
