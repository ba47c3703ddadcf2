#pragma once

#include "measure/device_pool.h"
#include "model/timing/variants.h"
#include "rewrite/onnx_model.h"

namespace tilescope {

/// One file, made ready for a device.
struct Build {
  Outcome outcome{Verdict::Ok};
  std::string errorCode, errorNode;
  /// What is timed, and what gives outputs that can be compared. The second has no path if the
  /// model draws random numbers that cannot be silenced.
  UserFile file, fileToCheck;
  std::string flags;
  /// Of the model and its weights.
  std::string sourceHash;
  /// GE's dump of its cut, on this machine; empty if there is none.
  std::filesystem::path dump;
};

/// Where whole models are built and run. An error means that the work cannot go on; what is wrong
/// with one variant is a verdict.
class Bench {
 public:
  using Progress = std::function<void(const Message& step)>;

  virtual ~Bench() = default;

  virtual Provenance provenance() const = 0;
  virtual std::string host() const = 0;
  virtual double usualTolerance() const = 0;

  virtual Result<ModelDescription> describe(const std::filesystem::path& compiled) = 0;
  virtual Result<Build> build(const VariantFile& file, const Progress& progress) = 0;
  virtual Result<ModelReply> run(ModelRequest request) = 0;
};

/// ONNX Runtime on this machine.
Result<std::unique_ptr<Bench>> openCpuBench(DevicePool& devices, const std::stop_token& stop);

/// `atc`, and a worker whose device runs .om files.
Result<std::unique_ptr<Bench>> openNpuBench(DevicePool& devices, const TimeOptions& options,
                                            const std::stop_token& stop);

/// A model's own file, unpacked, and its external weights, by the names that a compile gives them.
Result<std::map<std::string, UserFile>> filesOf(const OnnxModel& model,
                                                const std::filesystem::path& path);
std::string hashOfAll(const std::map<std::string, UserFile>& files);

}  // namespace tilescope
