#pragma once

#include <QCoreApplication>

#include "gui/state/controller.h"

namespace tilescope {

/// Writes the files that the user exports, one at a time, and never over one that the window has
/// read.
class Exporter {
  Q_DECLARE_TR_FUNCTIONS(Exporter)
 public:
  Exporter(Controller& controller, Jobs& jobs) : controller_(controller), jobs_(jobs) {}

  void writeReport(const std::filesystem::path& path);
  /// A report on what has changed since `earlier`, which is a session or a graph.
  void writeComparison(const std::filesystem::path& earlier, const std::filesystem::path& path);
  void writePartition(const std::filesystem::path& path);
  void writeTiling(const std::filesystem::path& path);
  /// `render` makes the bytes of the file for a format such as ".png", on the GUI thread.
  void writePicture(const std::filesystem::path& path,
                    const std::function<std::string(const std::string& format)>& render);

 private:
  void start(const std::filesystem::path& path,
             const std::function<Status(api::Services&, const api::Monitor&)>& write);

  Controller& controller_;
  Jobs& jobs_;
};

}  // namespace tilescope
