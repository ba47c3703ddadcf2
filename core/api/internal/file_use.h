#pragma once

#include "api/choices.h"

namespace tilescope::api {

/// The files that a request reads and writes. A request lists them, and checks them, before it
/// starts any work.
class FileUse {
 public:
  explicit FileUse(const Services& services) : services_(services) {}

  // An empty path is passed over, here and below.
  FileUse& reads(const std::filesystem::path& path);
  FileUse& reads(const Source& source);
  FileUse& reads(const ProfileSource& profile);
  FileUse& reads(const WorkloadChoice& workload);
  /// `formats` are the extensions that the name may end in.
  FileUse& writes(const std::filesystem::path& path, std::vector<std::string> formats);
  /// The request adds to this session file, which may also be its source.
  FileUse& recordsIn(const std::filesystem::path& sessionFile);

  /// Fails if an output is in an unknown format, cannot be written, or is one of the other files.
  Status check() const;

 private:
  struct Output {
    std::filesystem::path path;
    std::vector<std::string> formats;
  };

  const Services& services_;
  std::vector<Source> sources_;
  std::vector<std::filesystem::path> inputs_;
  std::vector<Output> outputs_;
  std::filesystem::path sessionFile_;
};

}  // namespace tilescope::api
