#include <cstring>
#include <variant>

#include "base/arithmetic.h"
#include "base/files.h"
#include "import/limits.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/onnx_model.h"

namespace tilescope {
namespace {

// ONNX Runtime maps external weights into memory if they start on a page.
constexpr int64_t kPageBytes = 4096;

/// The bytes of a file to come: some at hand, and some still in other files.
class Splice {
 public:
  int64_t size() const { return size_; }

  void append(std::string_view bytes) {
    if (parts_.empty() || !std::holds_alternative<std::string>(parts_.back()))
      parts_.emplace_back();
    std::get<std::string>(parts_.back()) += bytes;
    size_ += std::ssize(bytes);
  }

  void append(const StoredField& field) {
    parts_.emplace_back(field);
    size_ += field.length;
  }

  void append(const Splice& other) {
    for (const auto& part : other.parts_) std::visit([&](const auto& each) { append(each); }, part);
  }

  Status writeTo(const std::filesystem::path& path, const std::stop_token& stop) const {
    std::ofstream file(path, std::ios::binary);
    std::vector<char> buffer(size_t{1} << 20);
    for (const auto& part : parts_) {
      if (const auto* bytes = std::get_if<std::string>(&part)) file << *bytes;
      if (const auto* field = std::get_if<StoredField>(&part))
        TS_TRY(copy(*field, file, buffer, stop));
    }
    file.close();
    if (!file)
      return fail(Errc::UnwritableFile, "{}: {}", path.filename().string(), std::strerror(errno));
    return {};
  }

 private:
  static Status copy(const StoredField& field, std::ofstream& file, std::vector<char>& buffer,
                     const std::stop_token& stop) {
    std::ifstream source = TS_TRY(openFile(field.file));
    source.seekg(field.offset);
    for (int64_t left = field.length; left > 0 && file; left -= source.gcount()) {
      if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
      if (!source.read(buffer.data(), std::min(left, std::ssize(buffer))))
        return fail(Errc::InputChanged, "{} changed while it was read", field.file.string());
      file.write(buffer.data(), source.gcount());
    }
    return {};
  }

  std::vector<std::variant<std::string, StoredField>> parts_;
  int64_t size_ = 0;
};

/// Protobuf takes a message's fields in any order, so those with tensors can follow the rest.
class ModelEncoder {
 public:
  /// With `movesAllOut`, the weights that were in the model's own file become external too.
  ModelEncoder(const OnnxModel& model, std::string weightsName, bool movesAllOut)
      : weights_(*model.weights), weightsName_(std::move(weightsName)), movesAllOut_(movesAllOut) {
    onnx::ModelProto spent = model.proto;
    model_ = encode(spent);
  }

  const Splice& model() const { return model_; }
  const Splice& external() const { return external_; }

 private:
  Splice encode(google::protobuf::Message& message) {
    Splice children;
    if (auto* tensor = dynamic_cast<onnx::TensorProto*>(&message)) placeElements(*tensor, children);
    for (const auto* field : fieldsWithTensors(message)) {
      for (google::protobuf::Message* child : childrenOf(message, *field)) {
        const Splice encoded = encode(*child);
        children.append(fieldHeader(field->number(), encoded.size()));
        children.append(encoded);
      }
      message.GetReflection()->ClearField(&message, field);
    }
    Splice whole;
    whole.append(message.SerializeAsString());
    whole.append(children);
    return whole;
  }

  void placeElements(onnx::TensorProto& tensor, Splice& inside) {
    const std::vector<StoredField> fields = weights_.fieldsOf(tensor);
    if (fields.empty()) return;
    // Packed floats have the same bytes as raw ones.
    const bool isRaw =
        fields.size() == 1 && (fields.front().number == onnx::TensorProto::kRawDataFieldNumber ||
                               fields.front().number == onnx::TensorProto::kFloatDataFieldNumber);
    const bool goesOut =
        tensor.data_location() == onnx::TensorProto::EXTERNAL || (movesAllOut_ && isRaw);
    forgetPlace(tensor);
    if (goesOut) return placeOutside(tensor, fields.front());
    for (const StoredField& field : fields) {
      inside.append(fieldHeader(field.number, field.length));
      inside.append(field);
    }
  }

  void placeOutside(onnx::TensorProto& tensor, const StoredField& field) {
    external_.append(std::string(alignUp(external_.size(), kPageBytes) - external_.size(), '\0'));
    tensor.set_data_location(onnx::TensorProto::EXTERNAL);
    for (const auto& [key, value] : {std::pair("location", weightsName_),
                                     std::pair("offset", std::to_string(external_.size())),
                                     std::pair("length", std::to_string(field.length))}) {
      onnx::StringStringEntryProto& entry = *tensor.add_external_data();
      entry.set_key(key);
      entry.set_value(value);
    }
    external_.append(field);
  }

  const Weights& weights_;
  std::string weightsName_;
  bool movesAllOut_;
  Splice model_, external_;
};

}  // namespace

std::filesystem::path weightsFileOf(const std::filesystem::path& model) {
  return model.string() + ".data";
}

Status writeOnnxModel(const OnnxModel& model, const std::filesystem::path& path,
                      const std::stop_token& stop) {
  for (const bool movesAllOut : {false, true}) {
    const ModelEncoder encoder(model, weightsFileOf(path).filename(), movesAllOut);
    if (encoder.model().size() >= INT32_MAX) continue;
    if (encoder.external().size() > 0)
      TS_TRY(encoder.external().writeTo(weightsFileOf(path), stop));
    return encoder.model().writeTo(path, stop);
  }
  return overLimit("bytes besides weights", INT32_MAX);
}

}  // namespace tilescope
