#include "import/csv.h"

#include <csv.h>

#include "base/text.h"

namespace tilescope {
namespace {

/// libcsv's parser, for one record.
class RecordParser {
 public:
  explicit RecordParser(char separator) {
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, separator);
  }
  ~RecordParser() { csv_free(&parser_); }
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;

  Status feed(std::string_view text) {
    while (true) {
      text.remove_prefix(parse(text));
      if (text.empty()) return {};
      if (parser_.quoted != 0 || text.front() != '"') {
        return fail(Errc::BadCsv,
                    "text follows a closing quote; inside quotes, write a quote twice");
      }
      // Strict parsing stops at a mark such as that of 27", which is harmless.
      csv_set_opts(&parser_, 0);
      text.remove_prefix(parse(text.substr(0, 1)));
      csv_set_opts(&parser_, kStrict);
    }
  }

  Status finish() {
    if (csv_fini(&parser_, addCell, endRecord, this) == 0) return {};
    return fail(Errc::BadCsv, "a quote is opened but never closed");
  }

  Cells cells;
  bool isComplete = false;

 private:
  static constexpr unsigned char kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

  size_t parse(std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), addCell, endRecord, this);
  }
  static void addCell(void* text, size_t bytes, void* self) {
    static_cast<RecordParser*>(self)->cells.emplace_back(trim({static_cast<char*>(text), bytes}));
  }
  static void endRecord(int /*terminator*/, void* self) {
    static_cast<RecordParser*>(self)->isComplete = true;
  }

  csv_parser parser_{};
};

}  // namespace

Cells CsvCursor::next() {
  while (!rest_.empty() && !fault_) {
    line_ = linesTaken_ + 1;
    const std::string_view start = rest_;
    Result<Cells> cells = readRecord();
    if (!cells) {
      fault_ = cells.error();
      rest_ = start;
      linesTaken_ = line_ - 1;
      takeLine();
      break;
    }
    // Blanks also line columns up, so a run of them is one separator.
    if (separator_ == ' ') std::erase(*cells, "");
    width_ = cells->size();
    while (!cells->empty() && cells->back().empty()) cells->pop_back();
    if (!cells->empty()) return std::move(*cells);
  }
  return {};
}

Status CsvCursor::status() const {
  if (!fault_) return {};
  return fail(fault_->code, "line {}: {}", line_, fault_->message);
}

Result<Cells> CsvCursor::readRecord() {
  RecordParser parser(separator_);
  while (!parser.isComplete && !rest_.empty()) TS_TRY(parser.feed(takeLine()));
  if (!parser.isComplete) TS_TRY(parser.finish());
  return std::move(parser.cells);
}

std::string_view CsvCursor::takeLine() {
  size_t end = 0;
  while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
  const std::string_view line =
      rest_.substr(0, end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1));
  rest_.remove_prefix(line.size());
  ++linesTaken_;
  return line;
}

}  // namespace tilescope
