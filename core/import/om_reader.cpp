// The .om container: a header, then for each model a table of partitions and the partitions.

#include <ge.pb.h>

#include <cstring>

#include "import/binary_proto.h"
#include "import/file_stream.h"
#include "import/readers.h"

namespace tilescope {
namespace {

constexpr size_t kHeaderBytes = 256;
constexpr uint32_t kMaxPartitions = 4096;
constexpr uint32_t kModelDefPartition = 0;

template <typename T>
T numberAt(const std::string& bytes, size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

Failure truncated() { return fail(Errc::BadFile, "the .om file is truncated"); }

Result<std::string> readExactly(FileStream& file, size_t count) {
  std::string bytes = file.read(count);
  if (bytes.size() < count) return truncated();
  return bytes;
}

struct Header {
  uint64_t payloadBytes;
  bool hasWideTables;
};

Result<Header> readHeader(FileStream& file) {
  const std::string header = TS_TRY(readExactly(file, kHeaderBytes));
  const auto version = numberAt<uint32_t>(header, 8);
  if (numberAt<uint32_t>(header, 4) != kHeaderBytes ||
      (version != 0x10000000 && version != 0x20000000)) {
    return fail(Errc::UnknownFormat,
                "this is another vendor's .om: its header is not an Ascend one");
  }
  if (header[80] != 0) return fail(Errc::BadFile, "the .om file is encrypted");
  const auto wideLength = numberAt<uint64_t>(header, 184);
  return Header{wideLength != 0 ? wideLength : numberAt<uint32_t>(header, 76), wideLength != 0};
}

struct Extent {
  uint64_t offset;  ///< From the end of the table.
  uint64_t bytes;
};

/// The first model holds every graph; later ones repeat its subgraphs.
Result<Extent> findModelDef(FileStream& file, bool isWide) {
  const auto count = numberAt<uint32_t>(TS_TRY(readExactly(file, isWide ? 8 : 4)), 0);
  if (count > kMaxPartitions) return fail(Errc::BadFile, "the .om partition table is damaged");
  std::optional<Extent> found;
  for (uint32_t i = 0; i < count; ++i) {
    const std::string entry = TS_TRY(readExactly(file, isWide ? 24 : 12));
    if (found || numberAt<uint32_t>(entry, 0) != kModelDefPartition) continue;
    found = isWide ? Extent{numberAt<uint64_t>(entry, 8), numberAt<uint64_t>(entry, 16)}
                   : Extent{numberAt<uint32_t>(entry, 4), numberAt<uint32_t>(entry, 8)};
  }
  if (!found) return fail(Errc::BadFile, "the .om file has no graph partition");
  if (found->bytes >= INT32_MAX) return fail(Errc::BadFile, "the .om partition table is damaged");
  return *found;
}

}  // namespace

Result<Graph> readOm(FileStream& file, const ImportLimits& limits) {
  const Header header = TS_TRY(readHeader(file));
  const Extent extent = TS_TRY(findModelDef(file, header.hasWideTables));
  if (!file.skip(extent.offset)) return truncated();
  ge::ModelDef model;
  TS_TRY(parseBinaryProto(file.bytes(), static_cast<int>(extent.bytes), limits, model));
  const uint64_t consumed = file.bytes().ByteCount() - kHeaderBytes;
  if (header.payloadBytes > consumed && !file.skip(header.payloadBytes - consumed)) {
    return truncated();
  }
  return readGeModel(model, Format::Om, limits);
}

}  // namespace tilescope
