#include "rewrite/weights.h"

#include <google/protobuf/io/coded_stream.h>

#include "base/arithmetic.h"
#include "base/data_type.h"
#include "base/files.h"
#include "base/text.h"
#include "import/binary_proto.h"

namespace tilescope {
namespace {

std::string externalEntry(const onnx::TensorProto& tensor, std::string_view key) {
  for (const auto& entry : tensor.external_data()) {
    if (entry.key() == key) return entry.value();
  }
  return {};
}

int64_t bytesByShape(const onnx::TensorProto& tensor) {
  const int64_t count = saturatingProduct(std::span(tensor.dims().data(), tensor.dims_size()));
  return ceilDiv(saturatingMul(count, bitsOf(onnxDataType(tensor.data_type()))), 8);
}

}  // namespace

std::optional<StoredField> Weights::externalField(const onnx::TensorProto& tensor) const {
  if (tensor.data_location() != onnx::TensorProto::EXTERNAL) return std::nullopt;
  return StoredField{externalFolder_ / externalEntry(tensor, "location"),
                     parseInteger(externalEntry(tensor, "offset")).value_or(0),
                     parseInteger(externalEntry(tensor, "length")).value_or(bytesByShape(tensor)),
                     onnx::TensorProto::kRawDataFieldNumber};
}

Status Weights::adopt(const onnx::TensorProto& tensor) {
  std::error_code absent;
  if (const auto field = externalField(tensor)) {
    // Otherwise a model could have any file of the user's copied into the result.
    const std::filesystem::path location = externalEntry(tensor, "location");
    if (location.is_absolute() || location.lexically_normal().string().starts_with("../")) {
      return fail(Errc::BadFile,
                  "the weights of {} are said to be in {}, outside the model's folder",
                  tensor.name(), location.string());
    }
    if (std::filesystem::is_regular_file(field->file, absent)) {
      externalFiles_.insert(field->file);
    } else {
      absentFiles_.insert(location);
    }
  }
  for (const StoredField& field : fieldsOf(tensor)) {
    const auto size = static_cast<int64_t>(std::filesystem::file_size(field.file, absent));
    if (field.offset < 0 || field.length < 0 || saturatingAdd(field.offset, field.length) > size) {
      return fail(Errc::BadFile, "the weights of {} lie past the end of {}; it may be truncated",
                  tensor.name(), field.file.string());
    }
    totalBytes_ = saturatingAdd(totalBytes_, field.length);
  }
  return {};
}

std::vector<StoredField> Weights::fieldsOf(const onnx::TensorProto& tensor) const {
  if (const auto field = externalField(tensor))
    return externalFiles_.contains(field->file) ? std::vector{*field} : std::vector<StoredField>();
  std::vector<StoredField> fields;
  for (const auto& entry : tensor.external_data()) {
    const auto place = splitAt(entry.value(), " ");
    if (entry.key() != kDeferredFieldKey || place.size() != 3) continue;
    const auto number = [&](size_t i) { return parseInteger(place[i]).value_or(-1); };
    fields.push_back({modelFile_, number(1), number(2), static_cast<int>(number(0))});
  }
  return fields;
}

Result<onnx::TensorProto> Weights::read(const onnx::TensorProto& tensor) const {
  onnx::TensorProto whole = tensor;
  for (const StoredField& field : fieldsOf(tensor)) {
    std::string bytes = fieldHeader(field.number, field.length);
    bytes.resize(bytes.size() + field.length);
    std::ifstream file = TS_TRY(openFile(field.file));
    file.seekg(field.offset).read(&bytes[bytes.size() - field.length], field.length);
    if (!file || !whole.MergeFromString(bytes))
      return fail(Errc::BadFile, "{}: the weights of {} are damaged", field.file.string(),
                  tensor.name());
    forgetPlace(whole);
  }
  return whole;
}

std::string fieldHeader(int number, int64_t length) {
  using Output = google::protobuf::io::CodedOutputStream;
  constexpr uint32_t kDelimited = 2;
  std::array<uint8_t, 20> bytes{};
  uint8_t* end =
      Output::WriteVarint32ToArray(static_cast<uint32_t>(number) << 3 | kDelimited, bytes.data());
  return {bytes.data(), Output::WriteVarint64ToArray(length, end)};
}

void forgetPlace(onnx::TensorProto& tensor) {
  tensor.clear_external_data();
  tensor.clear_data_location();
}

}  // namespace tilescope
