#pragma once

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <filesystem>
#include <memory>
#include <optional>

#include "import/limits.h"

struct gzFile_s;

namespace tilescope {

/// The bytes of a file, unpacked if it is gzipped.
class FileStream final : private google::protobuf::io::CopyingInputStream {
 public:
  static Result<std::unique_ptr<FileStream>> open(const std::filesystem::path& path,
                                                  const ImportLimits& limits);
  ~FileStream() override;

  google::protobuf::io::ZeroCopyInputStream& bytes() { return adaptor_; }

  /// Up to 64 KiB that are next, without consuming them.
  std::string_view peek();
  /// Shorter than `count` only at the end of the file.
  std::string read(size_t count);
  bool skip(uint64_t count);

  /// Why the stream ended early. It explains whatever a parser made of that.
  const std::optional<Error>& fault() const { return fault_; }

 private:
  FileStream(gzFile_s* file, int64_t maxUnpackedBytes);
  int Read(void* buffer, int size) override;

  gzFile_s* file_;
  int64_t maxUnpackedBytes_;
  int64_t bytesRead_ = 0;
  std::optional<Error> fault_;
  google::protobuf::io::CopyingInputStreamAdaptor adaptor_;
};

}  // namespace tilescope
