#pragma once

#include "api/tile.h"
#include "gui/state/controller.h"

namespace tilescope {

/// The present workload, its device, SoC and knobs, and the tiling that they give.
class TilingController final : public QObject {
  Q_OBJECT
 public:
  TilingController(Controller& controller, Jobs& jobs);

  const OperatorSet& operators() const;
  const DeviceAddress& device() const { return choice_.device; }
  /// The one that the user chose; until then, the one that the present tiling is planned for.
  std::string soc() const;
  /// The tiling of the selected node or of the chosen workload, or why there is none.
  const Result<Tiling>& current() const { return planned_.tiling; }
  /// Stands in for the tiling while the workload's sizes are free.
  const std::optional<FreeTiling>& freeTiling() const { return planned_.freeTiling; }
  /// The tiling with no knob set; nothing if it has no Plan.
  const std::optional<Tiling>& defaultTiling() const { return planned_.defaultTiling; }
  /// For a refused tiling: the nearest one that is legal, if there is one.
  const std::optional<Tiling>& nearestTiling() const { return planned_.nearestTiling; }
  bool hasPlan() const { return current() && current()->plan; }
  /// The manifests that the session names, and that the user has not agreed to.
  std::vector<std::filesystem::path> untrusted() const;

  /// Its code runs from now on. Unless `isQuiet`, its example becomes the workload.
  void addKernel(const std::filesystem::path& manifest, bool isQuiet = false);
  void choose(const Workload& work);
  /// As on the command line: `mean --shape 4,50`.
  void type(const std::string& text);
  void setSoc(const std::string& address);
  /// Also plans for the device's own SoC, if it has one.
  void setDevice(const std::string& address);
  void setKnob(const std::string& name, const std::string& value);
  void resetKnobs();
  /// Takes a trial's workload, SoC and config.
  void adopt(const Trial& trial);

  // For the other parts of the state.

  /// Shows a tiling of the session that has been opened. A device elsewhere is not connected to.
  void restore(const RunSpec& spec, const Config& config);
  api::TileRequest request() const;
  /// Empty while there is no tiling.
  std::string command() const;
  /// Only the knobs that the user set by hand stay fixed in a search. If there is none, and the
  /// user chose no SoC either, the search takes its own default, as on the command line.
  api::Target searchTarget(bool keepsKnobs) const;
  /// The chip for `atc` commands; empty for the default one.
  std::string chosenAscendSoc() const;
  /// The node that a run of the present workload is recorded under.
  const std::string& node() const { return choice_.node; }
  void plan();
  /// Runs `act` as soon as the tiling is up to date.
  void whenPlanned(std::function<void()> act);

 signals:
  /// The user has changed a choice. `tilingChanged` follows once it is planned.
  void edited();
  void tilingChanged();
  void deviceChanged();

 private:
  /// All that the user can change here. An undo restores it whole.
  struct Choice {
    /// Without its graph, which is always the open one.
    api::WorkloadChoice workload;
    std::string node;
    /// False once the user has named a workload, which a new partition then does not replace.
    bool followsSelection = true;
    DeviceAddress device = DeviceAddress::cpu();
    bool isSocChosen = false;
    /// That of a restored tiling, where the session's own is another.
    std::string restoredSoc;
    Config adoptedKnobs, editedKnobs;
    /// The text of the workload that the knobs were set for. They are dropped for any other.
    std::string knobsFor;
  };

  struct Planned {
    Result<Tiling> tiling;
    std::optional<FreeTiling> freeTiling;
    std::optional<Tiling> defaultTiling;
    /// Empty if there is no workload.
    std::string workloadText;
    std::optional<Tiling> nearestTiling;
  };

  static Planned planBesideDefault(api::Services& services, api::TileRequest request,
                                   const std::string& knobsFor);
  /// Does `act` and plans again, as one step that can be undone.
  void undoably(const QString& name, const std::function<void()>& act);
  bool hasChosenSoc() const;
  void setWorkload(api::WorkloadChoice workload);
  void useSoc(const std::string& address);
  void dropKnobs();
  void show(Planned planned);
  void followSelection();
  void forget();

  Controller& controller_;
  Jobs& jobs_;
  Choice choice_;
  Planned planned_;
  std::function<void()> waiting_;
};

}  // namespace tilescope
