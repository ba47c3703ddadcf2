#include "import/text_proto.h"

#include <ge.pb.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

#include <cctype>
#include <cstring>
#include <optional>
#include <set>

namespace tilescope {
namespace {

namespace pb = google::protobuf;

constexpr size_t kMaxStringBytes = 16 << 10;
constexpr size_t kMaxWarnings = 8;

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Rewrites the text on its way to the parser, which would hold a 268 MB string several times over
/// and cannot skip an unknown enumerator. Lines keep their numbers.
class TextFilter final : public pb::io::CopyingInputStream {
 public:
  TextFilter(pb::io::ZeroCopyInputStream& input, const ImportLimits& limits)
      : input_(input), limits_(limits) {}

  int Read(void* buffer, int size) override {
    while (sent_ == ready_.size() && !ended_) refill();
    if (fault) return -1;
    const size_t count = ready_.copy(static_cast<char*>(buffer), size, sent_);
    sent_ += count;
    return static_cast<int>(count);
  }

  std::optional<Error> fault;
  std::set<std::string> unknownEnumerators;
  /// Whether the parser has been given all there is.
  bool isDrained() const { return ended_ && sent_ == ready_.size(); }

 private:
  enum class State : uint8_t { Plain, Comment, String, Escape };

  void refill() {
    ready_.clear();
    sent_ = 0;
    const void* data = nullptr;
    int size = 0;
    if (input_.Next(&data, &size)) {
      for (const char c : std::string_view(static_cast<const char*>(data), size)) take(c);
    } else {
      endWord();
      ready_ += token_;
      ended_ = true;
    }
    keptBytes_ += std::ssize(ready_);
    if (keptBytes_ > limits_.structureBytes) {
      fault = overLimit("bytes besides weights", limits_.structureBytes).value();
    }
    ended_ |= fault.has_value();
  }

  void take(char c) {
    if (state_ == State::String || state_ == State::Escape) return takeInString(c);
    if (state_ == State::Comment && c != '\n') return;
    state_ = State::Plain;
    if (isWordCharacter(c) && token_.size() < kMaxStringBytes) return token_.push_back(c);
    endWord();
    if (c == '"' || c == '\'') {
      state_ = State::String;
      token_ = c;
    } else if (c == '#') {
      state_ = State::Comment;
    } else if (c != ' ' || ready_.empty() || ready_.back() != ' ') {
      ready_ += c;
    }
  }

  void takeInString(char c) {
    if (token_.size() <= kMaxStringBytes) token_ += c;
    if (state_ == State::Escape || c == '\\') {
      state_ = state_ == State::Escape ? State::String : State::Escape;
    } else if (c == token_.front() || c == '\n') {
      ready_ += token_.size() <= kMaxStringBytes ? token_ : std::string{token_.front(), c};
      token_.clear();
      state_ = State::Plain;
    }
  }

  void endWord() {
    if (token_.empty() || state_ != State::Plain) return;
    if ((token_ == "op" || token_ == "node") && ++nodes_ > limits_.nodes) {
      fault = overLimit("nodes", limits_.nodes).value();
    }
    if (token_.starts_with("DT_")) replaceIfUnknown(*ge::DataType_descriptor());
    if (token_.starts_with("VT_LIST_")) replaceIfUnknown(*ge::ListValueType_descriptor());
    ready_ += token_;
    token_.clear();
  }

  void replaceIfUnknown(const pb::EnumDescriptor& type) {
    if (type.FindValueByName(token_) != nullptr) return;
    if (unknownEnumerators.size() < kMaxWarnings) unknownEnumerators.insert(token_);
    token_ = type.value(0)->name();
  }

  pb::io::ZeroCopyInputStream& input_;
  const ImportLimits& limits_;
  State state_ = State::Plain;
  std::string token_;
  std::string ready_;
  size_t sent_ = 0;
  int64_t keptBytes_ = 0;
  int64_t nodes_ = 0;
  bool ended_ = false;
};

class Problems final : public pb::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int /*column*/, const std::string& text) override { onError(line, text); }
  void AddWarning(int /*line*/, int /*column*/, const std::string& text) override {
    onWarning(text);
  }
#else
  void RecordError(int line, int /*column*/, absl::string_view text) override {
    onError(line, text);
  }
  void RecordWarning(int /*line*/, int /*column*/, absl::string_view text) override {
    onWarning(text);
  }
#endif

  int errorLine = 0;
  std::string error;
  std::set<std::string> warnings;

 private:
  void onError(int line, std::string_view text) {
    if (!error.empty()) return;
    errorLine = line + 1;
    error = text.substr(0, 200);
  }

  void onWarning(std::string_view text) {
    if (warnings.size() < kMaxWarnings) warnings.emplace(text.substr(0, 200));
  }
};

}  // namespace

Result<std::vector<Message>> parseTextProto(pb::io::ZeroCopyInputStream& input,
                                            const ImportLimits& limits, pb::Message& message) {
  TextFilter filter(input, limits);
  pb::io::CopyingInputStreamAdaptor filtered(&filter);
  Problems problems;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&problems);
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(limits.messageDepth());
  const bool parsed = parser.Parse(&filtered, &message);
  if (filter.fault) return Failure(*filter.fault);
  if (!parsed && filter.isDrained()) {
    return fail(Errc::BadFile, "the file is truncated or damaged at line {}: {}",
                problems.errorLine, problems.error);
  }
  if (!parsed) return fail(Errc::BadFile, "line {}: {}", problems.errorLine, problems.error);

  std::vector<Message> warnings;
  for (const std::string& text : problems.warnings) warnings.emplace_back("skipped: {}", text);
  for (const std::string& name : filter.unknownEnumerators) {
    warnings.emplace_back("skipped the unknown type {}", name);
  }
  return warnings;
}

std::vector<std::string_view> topLevelFields(std::string_view prefix) {
  std::vector<std::string_view> fields;
  int depth = 0;
  for (size_t at = 0; at < prefix.size(); ++at) {
    const char c = prefix[at];
    if (c == '#') {
      at = std::min(prefix.find('\n', at), prefix.size());
    } else if (c == '"' || c == '\'') {
      for (++at; at < prefix.size() && prefix[at] != c;) at += prefix[at] == '\\' ? 2 : 1;
    } else if (isWordCharacter(c)) {
      const size_t start = at;
      while (at + 1 < prefix.size() && isWordCharacter(prefix[at + 1])) ++at;
      const size_t next = prefix.find_first_not_of(" \t\r\n", at + 1);
      const bool isField =
          next != std::string_view::npos && std::strchr(":{", prefix[next]) != nullptr;
      if (depth == 0 && isField) fields.push_back(prefix.substr(start, at + 1 - start));
    } else {
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
    }
  }
  return fields;
}

}  // namespace tilescope
