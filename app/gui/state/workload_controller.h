#pragma once

#include "analysis/graph_workloads.h"
#include "gui/state/controller.h"
#include "profile/profile_report.h"

namespace tilescope {

/// The open graph's workloads, and the profile that ranks them and colours the graph.
class WorkloadController final : public QObject {
  Q_OBJECT
 public:
  WorkloadController(Controller& controller, Jobs& jobs);

  const GraphWorkloads& all() const { return workloads_; }
  /// The path of the first node that gives the workload; empty if none does.
  std::string nodeFor(const Workload& work) const;
  const std::optional<ProfileReport>& profile() const { return profile_; }
  /// It has no paths until a profile is imported.
  const api::ProfileSource& profileSource() const { return profileSource_; }

  void importProfile(const std::filesystem::path& path);
  /// After the graph, its settings or the kernels have changed.
  void refresh();

 signals:
  void workloadsChanged();
  void profileChanged();

 private:
  void joinProfile(const api::ProfileSource& source);
  void showProfile(std::optional<ProfileReport> report);
  void listWorkloads();

  Controller& controller_;
  Jobs& jobs_;
  GraphWorkloads workloads_;
  api::ProfileSource profileSource_;
  /// Runs ahead of `profileSource_` while a file is being read.
  api::ProfileSource wanted_;
  std::optional<ProfileReport> profile_;
};

}  // namespace tilescope
