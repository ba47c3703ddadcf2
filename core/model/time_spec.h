#pragma once

#include <filesystem>

#include "analysis/analysis.h"
#include "run/device_address.h"
#include "run/model_run.h"

namespace tilescope {

/// How to time some models, and which variants of the first to add.
struct TimeOptions {
  DeviceAddress device = DeviceAddress::cpu();
  /// Only its place counts. By default `atc` runs where the device is.
  std::optional<DeviceAddress> compileOn;

  /// Adds each distinct cut of the sweep.
  bool sweeps = false;
  /// Each adds a cut, as "THRESHOLD" or "THRESHOLD,SORT".
  std::vector<std::string> cuts;
  /// Each adds a set of gears, as "seq=32,64" or "batch=1,seq=32;batch=8,seq=64".
  std::vector<std::string> gearSets;

  /// A table of the sizes to run at, with `columns` as `GearOptions` has them.
  std::filesystem::path requestLog;
  std::vector<std::string> columns;
  /// The .npy files of inputs. Others get seeded values.
  std::map<std::string, std::filesystem::path> inputs;

  /// ATC's `precision_mode_v2`.
  std::string precisionMode = "fp16";
  /// As `Closeness` has it. By default it follows the device and the precision mode.
  std::optional<double> tolerance;
  double seconds = 3;
  double compileSeconds = 3600;
  bool takesProfile = false;
};

struct TimeSpec {
  /// Each is an ONNX file, an .om, or a folder that `fix` wrote.
  std::vector<std::filesystem::path> models;
  Settings settings;
  TimeOptions options;
};

/// What a session keeps of one timing.
struct SessionTiming {
  TimeSpec spec;
  std::vector<ModelRun> runs;
};

/// Whether the path is an ONNX file as far as its name tells, and not an .om or a folder.
bool namesPlainModel(const std::filesystem::path& path);

}  // namespace tilescope
