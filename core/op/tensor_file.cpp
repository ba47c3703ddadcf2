#include "op/tensor_file.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "op/npy.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// Returns how many of the tensor's elements the file has.
Result<int64_t> countElements(const fs::path& name, const fs::path& copy, const TensorSpec& spec) {
  const auto fits = [&](int64_t count) {
    return count == spec.elements || count == spec.checked();
  };
  if (!isRawTensorFile(name)) {
    const std::vector<int64_t> shape = TS_TRY(readNpyHeader(copy)).shape;
    if (fits(saturatingProduct(shape))) return saturatingProduct(shape);
    return fail(Errc::BadWorkload, "{} has the shape {}, but this workload needs {} elements",
                name.string(), join(shape, ","), spec.elements);
  }
  const int64_t bytes = TS_TRY(openFile(copy)).seekg(0, std::ios::end).tellg();
  const int64_t width = bytesOf(spec.type);
  if (width > 0 && bytes % width == 0 && fits(bytes / width)) return bytes / width;
  return fail(Errc::BadWorkload, "{} has {} B, but {} has {} elements of {}, which take {} B",
              name.string(), bytes, spec.name, spec.elements, nameOf(spec.type), spec.bytes());
}

}  // namespace

bool isRawTensorFile(const fs::path& path) {
  return lowerCase(path.extension().string()) == ".bin";
}

Result<UserFile> openTensorFile(const fs::path& path) {
  if (!isRawTensorFile(path)) TS_TRY(readNpyHeader(path));
  std::string hash = TS_TRY(hashFile(path));
  return UserFile{fs::absolute(path), std::move(hash)};
}

Status checkTensorFile(const fs::path& path, const TensorSpec& spec) {
  TS_TRY(countElements(path, path, spec));
  return {};
}

Status readTensorFile(const UserFile& file, const fs::path& copy, HostTensor& tensor) {
  const TensorSpec& spec = tensor.spec();
  if (isRawTensorFile(file.path)) {
    const int64_t bytes = TS_TRY(countElements(file.path, copy, spec)) * bytesOf(spec.type);
    if (TS_TRY(openFile(copy)).read(reinterpret_cast<char*>(tensor.bytes().data()), bytes))
      return {};
    return fail(Errc::UnreadableFile, "reading failed");
  }
  const bool isPart = spec.checked() < spec.elements &&
                      saturatingProduct(TS_TRY(readNpyHeader(copy)).shape) == spec.checked();
  if (!isPart) return readNpy(copy, tensor);
  HostTensor part({spec.name, spec.type, spec.checked()});
  TS_TRY(readNpy(copy, part));
  std::ranges::copy(part.bytes(), tensor.bytes().begin());
  return {};
}

}  // namespace tilescope
