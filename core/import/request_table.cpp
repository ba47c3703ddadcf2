#include "import/request_table.h"

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "base/unicode.h"
#include "import/csv_dialect.h"
#include "import/request_columns.h"

namespace tilescope {
namespace {

constexpr int kRowsToJudgeColumnsBy = 20;
constexpr size_t kMaxDims = 16;

using Sizes = std::vector<int64_t>;

/// A cell that is empty or a faulty number is not text: it must be reported, not skipped.
bool isText(const std::string& cell) {
  return !SizeReader::holdsSizes(cell) &&
         cell.find_first_not_of("0123456789.,+-' eE") != std::string::npos;
}

bool isComment(const Cells& cells) { return cells.front().starts_with("# "); }

/// A row of units or dashes under the header is not one.
bool couldBeHeader(const Cells& cells) {
  return std::ranges::none_of(
      cells, [](const std::string& cell) { return cell.find_first_of("-([") == 0; });
}

struct RequestTable {
  /// In a file with no header, the columns are dim0, dim1 and so on.
  Cells header;

  /// Before the first request.
  CsvCursor rows;
  /// The first row, with any text cell replaced by sizes from further down its column. One faulty
  /// cell must be reported, and not make a whole column pass for text.
  Cells typicalRow;
};

Cells findTypicalRow(CsvCursor rows) {
  Cells typical = rows.next();
  for (int row = 0; row < kRowsToJudgeColumnsBy; ++row) {
    const Cells cells = rows.next();
    for (size_t i = 0; i < std::min(typical.size(), cells.size()); ++i) {
      if (isText(typical[i]) && SizeReader::holdsSizes(cells[i])) typical[i] = cells[i];
    }
  }
  return typical;
}

/// Whatever stands above the last line that could be a header is a title.
Result<RequestTable> openTable(std::string_view text) {
  CsvCursor cursor = TS_TRY(openCsv(text));
  CsvCursor rows = cursor;
  Cells header;
  Status sinceHeader;
  while (true) {
    const Cells cells = cursor.next();
    if (!cursor.status()) {
      sinceHeader = cursor.status();
      cursor.skipFault();
    } else if (cells.empty()) {
      TS_TRY(std::move(sinceHeader));
      return fail(Errc::BadCsv, "no row holds sizes");
    } else if (std::ranges::any_of(cells, SizeReader::holdsSizes) && !isComment(cells)) {
      break;
    } else if (couldBeHeader(cells)) {
      header = cells;
      sinceHeader = {};
    }
    rows = cursor;
  }
  TS_TRY(std::move(sinceHeader));

  RequestTable table{header, rows, findTypicalRow(rows)};
  if (!header.empty() && header.size() < table.typicalRow.size() &&
      !header.front().starts_with("dim")) {
    return fail(Errc::BadCsv, "the header has {} columns, but the first row has {}", header.size(),
                table.typicalRow.size());
  }
  for (size_t i = header.size(); i < table.typicalRow.size(); ++i)
    table.header.push_back("dim" + std::to_string(i));
  table.typicalRow.resize(table.header.size());
  for (size_t i = 0; i < table.header.size(); ++i) {
    // The name decides whether a column of numbers is a size or a count.
    if (!isUtf8(table.header[i]) && !isText(table.typicalRow[i]))
      return fail(Errc::BadCsv, "the header is not UTF-8; save the file as UTF-8");
  }
  return table;
}

class RequestReader {
 public:
  explicit RequestReader(RequestTable table) : table_(std::move(table)) {}

  Result<Requests> read(const Cells& wanted) && {
    TS_TRY(chooseColumns(wanted));
    TS_TRY(forEachRow([&](const Cells& cells) {
      for (Column& column : sizes_) column.reader.learnFrom(cellIn(cells, column));
      if (count_) count_->reader.learnFrom(cellIn(cells, *count_));
      return Status();
    }));
    TS_TRY(forEachRow([&](const Cells& cells) { return addRow(cells); }));
    if (requests_.counts.empty()) return fail(Errc::BadCsv, "every count is 0");
    return std::move(requests_);
  }

 private:
  struct Column {
    size_t index;
    SizeReader reader;
  };

  Column columnAt(size_t index) const {
    return {index, SizeReader(table_.header[index], table_.rows.separator())};
  }

  static std::string_view cellIn(const Cells& cells, const Column& column) {
    return column.index < cells.size() ? cells[column.index] : std::string_view();
  }

  Status chooseColumns(const Cells& wanted) {
    Cells doubtful;
    for (size_t i = 0; i < table_.header.size(); ++i) {
      const std::string& name = table_.header[i];
      const ColumnRole role = roleOfColumn(name);
      const bool isNumeric = !isText(table_.typicalRow[i]);
      const bool isWanted = std::ranges::any_of(
          wanted, [&](const auto& each) { return equalsIgnoringCase(each, name); });
      if (!isWanted && role == ColumnRole::Count && (!count_ || lowerCase(name) == "count")) {
        count_ = columnAt(i);
      } else if (wanted.empty() ? isNumeric && role >= ColumnRole::Dimension : isWanted) {
        sizes_.push_back(columnAt(i));
      } else if (wanted.empty() && !name.empty()) {
        requests_.warnings.emplace_back(
            "the column '{}' is not taken as a dimension; {} chooses them", name,
            RequestField{"columns"});
      }
      if (!isWanted && isNumeric && role == ColumnRole::Unknown) doubtful.push_back(name);
    }
    if (sizes_.size() < wanted.size() || sizes_.empty()) {
      return fail(
          Errc::BadCsv, "the columns are {}, but {} needed", join(table_.header, ", "),
          wanted.empty() ? Message("one with sizes is") : Message("{} are", join(wanted, ", ")));
    }
    warnOfGuesses(doubtful, wanted.empty());
    return {};
  }

  void warnOfGuesses(const Cells& doubtful, bool areDimensions) {
    if (doubtful.empty()) return;
    if (areDimensions && sizes_.size() > 1) {
      requests_.warnings.emplace_back(
          "taking {} for sizes too; if that is wrong, choose the dimensions with {}",
          join(doubtful, ", "), RequestField{"columns"});
    } else if (!areDimensions && !count_) {
      requests_.warnings.emplace_back(
          "each row counts once; if one of {} says how often it came up, name that column count",
          join(doubtful, ", "));
    }
  }

  template <typename Visit>
  Status forEachRow(const Visit& visit) const {
    CsvCursor rows = table_.rows;
    for (Cells cells = rows.next(); !cells.empty(); cells = rows.next()) {
      if (cells == table_.header || isComment(cells)) continue;
      const Status visited = visit(cells);
      if (!visited)
        return fail(visited.error().code, "line {}: {}", rows.line(), visited.error().message);
    }
    return rows.status();
  }

  Result<Sizes> readCell(const Cells& cells, const Column& column) const {
    const std::string_view cell = cellIn(cells, column);
    auto sizes = column.reader.read(cell);
    if (sizes) return sizes;
    return fail(Errc::BadCsv, "{} is '{}', {}", table_.header[column.index], cell.substr(0, 40),
                sizes.error().message);
  }

  Status addRow(const Cells& cells) {
    if (cells.size() > table_.header.size()) {
      return fail(Errc::BadCsv, "there are {} cells for {} columns", cells.size(),
                  table_.header.size());
    }
    const bool isFirst = requests_.dims.empty();
    Sizes request;
    for (const Column& column : sizes_) {
      const Sizes sizes = TS_TRY(readCell(cells, column));
      request.insert(request.end(), sizes.begin(), sizes.end());
      for (size_t axis = 0; isFirst && axis < sizes.size(); ++axis) {
        requests_.dims.push_back(lowerCase(table_.header[column.index]) +
                                 (sizes.size() == 1 ? "" : "_" + std::to_string(axis)));
      }
    }
    if (request.size() > kMaxDims)
      return fail(Errc::TooLarge, "over the limit of {} dimensions", kMaxDims);
    if (request.size() != requests_.dims.size()) {
      return fail(Errc::BadCsv, "there are {} sizes, but the first row has {}", request.size(),
                  requests_.dims.size());
    }
    const Sizes count = count_ ? TS_TRY(readCell(cells, *count_)) : Sizes{1};
    if (count.size() != 1)
      return fail(Errc::BadCsv, "the count must be one number, without separators");
    if (count.front() > 0) requests_.counts[request] += count.front();
    return {};
  }

  RequestTable table_;
  std::vector<Column> sizes_;
  std::optional<Column> count_;
  Requests requests_;
};

}  // namespace

Result<Requests> readRequestTable(const std::filesystem::path& path, const Cells& columns) {
  const std::string text = TS_TRY(readTextFile(path));
  auto requests = openTable(text).and_then(
      [&](const RequestTable& table) { return RequestReader(table).read(columns); });
  if (!requests) return failIn(path.string(), requests.error());
  return requests;
}

Result<Cells> readRequestColumns(const std::filesystem::path& path) {
  const std::string text = TS_TRY(readTextFile(path));
  auto table = openTable(text);
  if (!table) return failIn(path.string(), table.error());
  std::erase(table->header, "");
  return std::move(table->header);
}

}  // namespace tilescope
