#pragma once

#include "gui/state/controller.h"
#include "measure/model_tuner.h"
#include "profile/profile_report.h"

namespace tilescope {

/// The window's state from the workload on: its tiling, its device, and its runs and tunings.
class KernelController final : public QObject {
  Q_OBJECT

 public:
  KernelController(Controller& controller, Workbench& workbench);

  const OperatorSet& operators() const { return workbench_.operators(); }
  const std::string& device() const { return spec_.device; }
  /// Of the selected node or the chosen workload, or why there is none.
  const Result<Tiling>& tiling() const { return tiling_; }
  /// In place of that, while the workload's sizes are free.
  const std::optional<FreeTiling>& freeTiling() const { return freeTiling_; }
  /// The same workload with no knob set.
  Result<Tiling> defaultTiling() const;
  /// The latest trial with an emulator's counts for the present Plan; null if there is none.
  const Trial* countedTrial() const;
  bool canRun() const;

  const GraphWorkloads& workloads() const { return workloads_; }
  const std::optional<ProfileReport>& profile() const { return profile_; }
  /// The search that is under way, if any.
  const std::optional<Tuning>& liveTuning() const { return liveTuning_; }
  const std::vector<Trial>& history() const { return history_; }

  /// The manifests that the session names, and that the user has not agreed to.
  std::vector<std::filesystem::path> untrusted() const;
  /// `tile`, `run` or `tune`, for the present workload; empty if there is none.
  std::string commandFor(std::string_view command) const;

  /// Its code runs from now on. Unless `isQuiet`, its example becomes the workload.
  void addKernel(const std::filesystem::path& manifest, bool isQuiet = false);
  void choose(const Workload& work);
  /// As on the command line: `mean --shape 4,50`.
  void type(const std::string& text);

  void setSoc(const std::string& address);
  /// Also plans for the device's own SoC, if it has one.
  void setDevice(const std::string& device);
  void setKnob(const std::string& name, const std::string& value);
  void resetKnobs();
  /// Takes a trial's workload, SoC and config.
  void adopt(const Trial& trial);

  void run();
  void tune(const SearchOptions& search);
  /// Every workload of the graph.
  void tuneAll(const SearchOptions& search);

  void importProfile(const std::filesystem::path& path);
  void exportTiling(const std::filesystem::path& path);

  /// These hand their result to `show`, on the GUI thread.
  void listDevices(const std::string& place,
                   const std::function<void(const Result<std::vector<DeviceStatus>>&)>& show);
  void testDevice(const std::string& device, const std::function<void(const std::string&)>& show);

 signals:
  void tilingChanged();
  void deviceChanged();
  void workloadsChanged();
  void profileChanged();
  void tuningChanged();
  void historyChanged();

 private:
  /// Does `act`, as one step that can be undone.
  void undoably(const QString& name, const std::function<void()>& act);
  /// The user may have edited it since.
  bool readKernelAgain();
  void forget();
  void followSelection();
  void retile();
  void refreshWorkloads();
  void loadHistory();
  void startTuning(const SearchOptions& search, std::vector<GraphWorkloads::Entry> entries);
  /// Runs `act` on the GUI thread, unless the job was stopped.
  void post(const std::stop_token& stop, std::function<void()> act);

  Controller& controller_;
  Workbench& workbench_;
  RunSpec spec_;
  /// What is tiled: a fixed workload, a free one, or neither and why.
  Result<Workload> workload_;
  std::optional<FreeWorkload> freeWorkload_;
  /// The user named the workload, so a new cut does not replace it.
  bool isChosen_ = false;
  bool isInUndoableStep_ = false;
  Result<Tiling> tiling_;
  std::optional<FreeTiling> freeTiling_;
  GraphWorkloads workloads_;
  std::optional<ProfileReport> profile_;
  std::optional<Tuning> liveTuning_;
  std::vector<Trial> history_;
};

}  // namespace tilescope
