#include "import/file_stream.h"

#include <zlib.h>

#include <cstring>

namespace tilescope {
namespace {

constexpr int kBlockBytes = 64 << 10;

}  // namespace

Result<std::unique_ptr<FileStream>> FileStream::open(const std::filesystem::path& path,
                                                     const ImportLimits& limits) {
  std::error_code notRegular;
  const auto size = static_cast<int64_t>(std::filesystem::file_size(path, notRegular));
  if (size > limits.fileBytes) return overLimit("bytes in a file", limits.fileBytes);
  gzFile file = gzopen(path.c_str(), "rbe");
  if (file == nullptr) return fail(Errc::UnreadableFile, "{}", std::strerror(errno));
  return std::unique_ptr<FileStream>(new FileStream(file, limits.unpackedBytes));
}

FileStream::FileStream(gzFile_s* file, int64_t maxUnpackedBytes)
    : file_(file), maxUnpackedBytes_(maxUnpackedBytes), adaptor_(this, kBlockBytes) {}

FileStream::~FileStream() { gzclose(file_); }

int FileStream::Read(void* buffer, int size) {
  const int count = gzread(file_, buffer, size);
  int status = Z_OK;
  gzerror(file_, &status);
  bytesRead_ += std::max(count, 0);
  if (status == Z_ERRNO) {
    fault_ = fail(Errc::UnreadableFile, "{}", std::strerror(errno)).value();
  } else if (status == Z_BUF_ERROR) {
    fault_ = fail(Errc::BadFile, "the gzip data is truncated").value();
  } else if (status != Z_OK) {
    fault_ = fail(Errc::BadFile, "the gzip data is damaged").value();
  } else if (bytesRead_ > maxUnpackedBytes_ && gzdirect(file_) == 0) {
    fault_ = overLimit("unpacked bytes; gunzip the file first", maxUnpackedBytes_).value();
  }
  return fault_ ? -1 : count;
}

std::string_view FileStream::peek() {
  const void* data = nullptr;
  int size = 0;
  if (!adaptor_.Next(&data, &size)) return {};
  adaptor_.BackUp(size);
  return {static_cast<const char*>(data), static_cast<size_t>(size)};
}

std::string FileStream::read(size_t count) {
  std::string bytes;
  for (std::string_view next; bytes.size() < count && !(next = peek()).empty();) {
    next = next.substr(0, count - bytes.size());
    bytes += next;
    std::ignore = adaptor_.Skip(static_cast<int>(next.size()));
  }
  return bytes;
}

bool FileStream::skip(uint64_t count) {
  while (count > 0) {
    const auto step = static_cast<int>(std::min<uint64_t>(count, INT32_MAX));
    if (!adaptor_.Skip(step)) return false;
    count -= step;
  }
  return true;
}

}  // namespace tilescope
