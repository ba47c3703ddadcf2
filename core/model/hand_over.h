#pragma once

#include "rewrite/static_model.h"

namespace tilescope {

/// The files of a static model. They are written aside, and take their places only once all are
/// whole.
class HandOver {
 public:
  /// Gives each piece its path. `output` is a folder, or for a single piece may be an .onnx file.
  static Result<HandOver> plan(StaticModel& fixed, const std::filesystem::path& model,
                               const std::filesystem::path& output);

  /// Every file that it may write.
  std::vector<std::filesystem::path> files() const;

  /// Returns where the pieces are for now.
  Result<std::vector<std::filesystem::path>> writeAside(const std::stop_token& stop);
  /// Makes the folder if it does not exist. Returns the files that were written.
  Result<std::vector<std::filesystem::path>> publish();

 private:
  HandOver(const StaticModel& fixed, std::filesystem::path folder, bool hasManifest)
      : fixed_(&fixed), folder_(std::move(folder)), hasManifest_(hasManifest) {}

  const StaticModel* fixed_;
  std::filesystem::path folder_;
  bool hasManifest_;
  std::unique_ptr<ScratchFolder> aside_;
};

/// What the manifest of a folder that was handed over says.
struct PieceList {
  std::filesystem::path manifest;
  std::vector<std::filesystem::path> pieces;
  std::vector<std::string> outputs;
  std::map<std::string, std::string> values;
};

Result<PieceList> readPieceList(const std::filesystem::path& folder);

/// Whether `output` names one model, and not a folder.
bool namesOnnxFile(const std::filesystem::path& output);

}  // namespace tilescope
