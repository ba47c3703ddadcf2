#include "import/binary_proto.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>

#include <onnx/onnx_pb.h>
#include <array>

#include "base/text.h"
#include "graph/attributes.h"

namespace tilescope {
namespace {

namespace pb = google::protobuf;

enum WireType : uint32_t { kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5 };

// A message this small cannot hold enough weights to be worth opening.
constexpr int kSmallMessageBytes = 1024;
// A tensor of doubles may be dropped though it has few enough elements.
constexpr int64_t kRealBudgetBytes = 5 * Constant::kMaxReals;
constexpr int64_t kIntegerBudgetBytes = 10 * Constant::kMaxIntegers;

Failure damaged() { return fail(Errc::BadFile, "the file is truncated or damaged"); }

bool holdsElements(const pb::FieldDescriptor& field) {
  const std::string_view name = field.name();
  return (name.ends_with("data") || name == "bt") &&
         field.type() != pb::FieldDescriptor::TYPE_MESSAGE;
}

class WeightFilter {
 public:
  /// Unless it `isLossless`, large unknown fields are dropped too.
  WeightFilter(pb::io::CodedInputStream& input, const ImportLimits& limits, bool isLossless)
      : input_(input), limits_(limits), isLossless_(isLossless) {}

  /// Copies fields up to the stream's current limit, or its end.
  Status copyMessage(const pb::Descriptor& type, int depth) {
    if (depth > limits_.messageDepth()) return overLimit("levels of nesting", limits_.nesting);
    int64_t budget = kRealBudgetBytes;
    const pb::FieldDescriptor* field = nullptr;
    for (uint32_t tag = 0, previous = 0; (tag = input_.ReadTag()) != 0; previous = tag) {
      // Nodes and tensors come in long runs of one field.
      if (tag != previous) field = type.FindFieldByNumber(static_cast<int>(tag >> 3));
      const size_t start = kept_.size();
      const int position = input_.CurrentPosition();
      uint64_t number = 0;
      const uint32_t wireType = tag & 7;
      if ((wireType == kVarint || wireType == kDelimited) && !input_.ReadVarint64(&number)) {
        return damaged();
      }
      const bool isElements = field != nullptr && holdsElements(*field);
      const uint64_t length = wireType == kDelimited ? number
                              : wireType == kFixed64 ? 8
                              : wireType == kFixed32 ? 4
                                                     : 0;
      if (length > INT32_MAX || (wireType != kVarint && wireType != kDelimited && length == 0)) {
        return damaged();
      }
      if (isElements) budget -= static_cast<int64_t>(length) + input_.CurrentPosition() - position;
      const bool isLarge =
          isElements ? budget < 0 : field == nullptr && length > kSmallMessageBytes;
      if (isLarge && (!isLossless_ || (isElements && wireType == kDelimited))) {
        if (isLossless_) noteDeferred(field->number(), static_cast<int64_t>(length));
        if (!input_.Skip(static_cast<int>(length))) return damaged();
        continue;
      }
      appendVarint(tag);
      if (wireType == kVarint) {
        appendVarint(number);
        if (field != nullptr && field->name() == "data_type" && isExact(number)) {
          budget = kIntegerBudgetBytes;
        }
      } else if (wireType == kDelimited && field != nullptr && field->message_type() != nullptr) {
        TS_TRY(copyChild(*field, static_cast<int>(length), depth));
      } else {
        if (wireType == kDelimited) appendVarint(length);
        TS_TRY(copyBytes(static_cast<int>(length)));
      }
      if (std::cmp_greater(start, limits_.structureBytes)) return tooMuchStructure();
    }
    if (!input_.ConsumedEntireMessage() || input_.BytesUntilLimit() > 0) return damaged();
    return {};
  }

  const std::string& kept() const { return kept_; }

 private:
  static bool isExact(uint64_t onnxType) {
    const DataType type = onnxDataType(static_cast<int64_t>(onnxType));
    return isInteger(type) || type == DataType::Bool;
  }

  Failure tooMuchStructure() const {
    return overLimit("bytes besides weights", limits_.structureBytes);
  }

  void noteDeferred(int field, int64_t length) {
    onnx::TensorProto note;
    onnx::StringStringEntryProto& entry = *note.add_external_data();
    entry.set_key(std::string(kDeferredFieldKey));
    entry.set_value(join(std::array<int64_t, 3>{field, input_.CurrentPosition(), length}, " "));
    note.AppendToString(&kept_);
  }

  Status copyChild(const pb::FieldDescriptor& field, int length, int depth) {
    const std::string_view name = field.name();
    if ((name == "node" || name == "op") && ++nodes_ > limits_.nodes) {
      return overLimit("nodes", limits_.nodes);
    }
    if (length <= kSmallMessageBytes) {
      appendVarint(length);
      return copyBytes(length);
    }
    const int room = input_.BytesUntilLimit();
    if (length > (room >= 0 ? room : INT32_MAX - input_.CurrentPosition() - 1)) return damaged();
    // The new length is not known yet, so it gets a varint padded to the full five bytes.
    constexpr size_t kLengthBytes = 5;
    const size_t lengthAt = kept_.size();
    kept_.append(kLengthBytes, '\0');
    const auto outer = input_.PushLimit(length);
    TS_TRY(copyMessage(*field.message_type(), depth + 1));
    input_.PopLimit(outer);
    const size_t size = kept_.size() - lengthAt - kLengthBytes;
    for (size_t i = 0; i < kLengthBytes; ++i) {
      const size_t more = i + 1 < kLengthBytes ? 0x80 : 0;
      kept_[lengthAt + i] = static_cast<char>(((size >> (7 * i)) & 0x7f) | more);
    }
    return {};
  }

  /// A block at a time, so that a false length cannot claim memory.
  Status copyBytes(int count) {
    if (std::ssize(kept_) + count > limits_.structureBytes) return tooMuchStructure();
    while (count > 0) {
      const void* block = nullptr;
      int blockBytes = 0;
      if (!input_.GetDirectBufferPointer(&block, &blockBytes)) return damaged();
      const int step = std::min(count, blockBytes);
      kept_.append(static_cast<const char*>(block), step);
      std::ignore = input_.Skip(step);
      count -= step;
    }
    return {};
  }

  void appendVarint(uint64_t value) {
    std::array<uint8_t, 10> bytes{};
    const uint8_t* end = pb::io::CodedOutputStream::WriteVarint64ToArray(value, bytes.data());
    kept_.append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
  }

  pb::io::CodedInputStream& input_;
  const ImportLimits& limits_;
  bool isLossless_;
  std::string kept_;
  int64_t nodes_ = 0;
};

Status parseFiltered(pb::io::ZeroCopyInputStream& input, std::optional<int> length,
                     const ImportLimits& limits, bool isLossless, pb::Message& message) {
  pb::io::CodedInputStream coded(&input);
  if (length) std::ignore = coded.PushLimit(*length);
  WeightFilter filter(coded, limits, isLossless);
  TS_TRY(filter.copyMessage(*message.GetDescriptor(), 0));
  pb::io::CodedInputStream kept(reinterpret_cast<const uint8_t*>(filter.kept().data()),
                                static_cast<int>(filter.kept().size()));
  // Small messages were not opened; they can nest this much deeper, and the readers count that.
  kept.SetRecursionLimit(limits.messageDepth() + kSmallMessageBytes / 2);
  if (!message.ParseFromCodedStream(&kept)) return damaged();
  return {};
}

}  // namespace

Status parseBinaryProto(pb::io::ZeroCopyInputStream& input, std::optional<int> length,
                        const ImportLimits& limits, pb::Message& message) {
  return parseFiltered(input, length, limits, false, message);
}

Status parseOnnxWithoutLoss(pb::io::ZeroCopyInputStream& input, const ImportLimits& limits,
                            pb::Message& model) {
  return parseFiltered(input, std::nullopt, limits, true, model);
}

}  // namespace tilescope
