#pragma once

#include <onnx/onnx_pb.h>

#include <filesystem>
#include <map>
#include <set>

#include "base/scratch_folder.h"

namespace tilescope {

/// Some bytes of a file, which are the value of one field of a tensor.
struct StoredField {
  std::filesystem::path file;
  int64_t offset;
  int64_t length;
  int number;
};

/// Where the elements of a model's large tensors lie. They stay there until they are written.
class Weights {
 public:
  /// `copy` holds `modelFile` if that is only an unpacked copy of the user's file.
  Weights(std::filesystem::path modelFile, std::filesystem::path externalFolder,
          std::unique_ptr<ScratchFolder> copy)
      : modelFile_(std::move(modelFile)),
        externalFolder_(std::move(externalFolder)),
        copy_(std::move(copy)) {}

  /// Checks where a tensor says that its elements are. Each tensor must pass through here first.
  Status adopt(const onnx::TensorProto& tensor);

  /// The fields that the message lacks. Empty if it has them all, or if its file is absent.
  std::vector<StoredField> fieldsOf(const onnx::TensorProto& tensor) const;
  /// The message with those fields read into it.
  Result<onnx::TensorProto> read(const onnx::TensorProto& tensor) const;

  /// The external files that the model names, by whether they exist.
  const std::set<std::filesystem::path>& externalFiles() const { return externalFiles_; }
  const std::set<std::string>& absentFiles() const { return absentFiles_; }
  int64_t totalBytes() const { return totalBytes_; }

 private:
  std::optional<StoredField> externalField(const onnx::TensorProto& tensor) const;

  std::filesystem::path modelFile_, externalFolder_;
  std::unique_ptr<ScratchFolder> copy_;
  std::set<std::filesystem::path> externalFiles_;
  std::set<std::string> absentFiles_;
  int64_t totalBytes_ = 0;
};

/// The tag and the length that come before the bytes of a message, a string or a packed list.
std::string fieldHeader(int number, int64_t length);

/// Removes what says where a tensor's elements lie.
void forgetPlace(onnx::TensorProto& tensor);

}  // namespace tilescope
