#include <fstream>

#include "import/binary_proto.h"
#include "import/file_stream.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/onnx_model.h"

namespace tilescope {
namespace {

// An external tensor this small may decide a shape, so it is read at once.
constexpr int64_t kSmallTensorBytes = 1024;

bool isGzipped(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return file.get() == 0x1f && file.get() == 0x8b;
}

/// The weights are read in any order, which a gzip stream does not allow.
Status unpack(const std::filesystem::path& path, const std::filesystem::path& copy) {
  const auto file = TS_TRY(FileStream::open(path, {}));
  std::ofstream plain(copy, std::ios::binary);
  while (!file->peek().empty()) plain << file->read(file->peek().size());
  plain.close();
  if (file->fault()) return Failure(*file->fault());
  if (!plain)
    return fail(Errc::UnwritableFile, "there is no room to unpack it at {}", copy.string());
  return {};
}

Status adoptTensors(google::protobuf::Message& message, Weights& weights) {
  if (auto* tensor = dynamic_cast<onnx::TensorProto*>(&message)) {
    TS_TRY(weights.adopt(*tensor));
    const std::vector<StoredField> fields = weights.fieldsOf(*tensor);
    if (fields.size() == 1 && fields.front().length <= kSmallTensorBytes)
      *tensor = TS_TRY(weights.read(*tensor));
    return {};
  }
  for (const auto* field : fieldsWithTensors(message)) {
    for (google::protobuf::Message* child : childrenOf(message, *field))
      TS_TRY(adoptTensors(*child, weights));
  }
  return {};
}

Result<OnnxModel> loadUnnamed(const std::filesystem::path& path) {
  OnnxModel model{.plainFile = path};
  std::unique_ptr<ScratchFolder> copy;
  if (isGzipped(path)) {
    copy = TS_TRY(ScratchFolder::make());
    model.plainFile = copy->path() / "model.onnx";
    TS_TRY(unpack(path, model.plainFile));
  }
  const auto file = TS_TRY(FileStream::open(model.plainFile, {}));
  // The tag of the version, which every binary model starts with.
  if (!file->peek().starts_with('\x08'))
    return fail(Errc::UnknownFormat, "only a binary ONNX file can be rewritten");
  TS_TRY(parseOnnxWithoutLoss(file->bytes(), {}, model.proto));
  if (file->fault()) return Failure(*file->fault());
  const auto weights =
      std::make_shared<Weights>(model.plainFile, path.parent_path(), std::move(copy));
  TS_TRY(adoptTensors(model.proto, *weights));
  model.weights = weights;
  return model;
}

}  // namespace

Result<OnnxModel> loadOnnxModel(const std::filesystem::path& path) {
  auto model = loadUnnamed(path);
  if (!model) return failIn(path.string(), model.error());
  return model;
}

}  // namespace tilescope
