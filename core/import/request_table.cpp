#include "import/request_table.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "import/csv.h"

namespace tilescope {
namespace {

constexpr int kRowsToJudgeBy = 20;
constexpr size_t kMaxDims = 16;
constexpr int64_t kMaxSize = INT32_MAX;

using Sizes = std::vector<int64_t>;

/// Spreadsheets and data frames also write whole numbers as "128.0" or "1.28E+02".
std::optional<Sizes> sizesIn(std::string_view cell) {
  double number = 0;
  const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  if (error == std::errc() && stop == cell.data() + cell.size()) {
    const bool isWhole = std::fabs(number) < 0x1p53 && number == std::floor(number);
    return isWhole ? std::optional(Sizes{static_cast<int64_t>(number)}) : std::nullopt;
  }
  if (cell.starts_with('(') && cell.ends_with(')')) cell = cell.substr(1, cell.size() - 2);
  // "1,024" is a number with a thousands separator, not a shape.
  if (cell.empty() || cell.find(",0") != std::string_view::npos) return std::nullopt;
  return parseIntegerList(cell);
}

bool hasSizes(const Cells& cells) {
  return std::ranges::any_of(cells,
                             [](const std::string& cell) { return sizesIn(cell).has_value(); });
}

/// The one that the last line uses, since a title may hold anything.
char separatorOf(std::string_view text) {
  text = trim(text);
  const std::string_view last = text.substr(text.find_last_of("\r\n") + 1);
  for (const char separator : {'\t', ';', '|', ','}) {
    if (last.find(separator) != std::string_view::npos) return separator;
  }
  const Cells words = CsvCursor(last, ' ').next();
  return words.size() > 1 && hasSizes(words) ? ' ' : ',';
}

/// A cell that is empty or a faulty number is not text: it must be reported, not skipped.
bool isText(const std::string& cell) {
  return !sizesIn(cell) && cell.find_first_not_of("0123456789.,+-' eE") != std::string::npos;
}

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, lowerCase(name)) > 0;
}

/// In a file with no header.
std::string nameOfColumn(size_t index) { return "dim" + std::to_string(index); }

/// Which cells of a row are dimensions, and which is its count.
struct Columns {
  Cells header;
  std::vector<size_t> sizes;
  std::optional<size_t> count;
};

Result<Columns> chooseColumns(Cells header, const Cells& first, const Cells& wanted,
                              Requests& requests) {
  Columns columns{std::move(header)};
  for (size_t i = columns.header.size(); i < first.size(); ++i) {
    if (i > 0 && !columns.header.front().starts_with("dim")) {
      return fail("bad_csv", "the header has {} columns, but the first row has {}", i,
                  first.size());
    }
    columns.header.push_back(nameOfColumn(i));
  }
  const auto isWanted = [&](const std::string& name) {
    return std::ranges::any_of(wanted,
                               [&](const auto& each) { return equalsIgnoringCase(each, name); });
  };
  for (size_t i = 0; i < columns.header.size(); ++i) {
    const std::string& name = columns.header[i];
    const auto sizes = i < first.size() ? sizesIn(first[i]) : std::nullopt;
    const bool isLabel =
        isOneOf(name, {"", "id", "index", "request", "request_id", "time", "timestamp", "date"});
    if (!isWanted(name) && isOneOf(name, {"count", "requests", "frequency", "freq", "weight"})) {
      columns.count = i;
    } else if (wanted.empty() ? !isLabel && !isText(i < first.size() ? first[i] : "")
                              : isWanted(name)) {
      columns.sizes.push_back(i);
      const size_t rank = sizes ? sizes->size() : 1;
      for (size_t axis = 0; axis < rank; ++axis) {
        requests.dims.push_back(lowerCase(name) + (rank == 1 ? "" : "_" + std::to_string(axis)));
      }
    } else if (wanted.empty() && !name.empty()) {
      requests.warnings.emplace_back("the column '{}' is not taken as a dimension", name);
    }
  }
  if (columns.sizes.size() < wanted.size() || requests.dims.empty()) {
    return fail(
        "bad_csv", "the columns are {}, but {} needed", join(columns.header, ", "),
        wanted.empty() ? Message("one with sizes is") : Message("{} are", join(wanted, ", ")));
  }
  if (requests.dims.size() > kMaxDims)
    return fail("too_large", "over the limit of {} dimensions", kMaxDims);
  return columns;
}

Status addRow(const Cells& cells, const Columns& columns, Requests& requests) {
  if (cells.size() > columns.header.size()) {
    return fail("bad_csv", "there are {} cells for {} columns", cells.size(),
                columns.header.size());
  }
  const auto read = [&](size_t column, int64_t least) -> Result<Sizes> {
    const std::string cell = column < cells.size() ? cells[column] : "";
    Sizes sizes = sizesIn(cell).value_or(Sizes());
    if (!sizes.empty() && std::ranges::min(sizes) >= least && std::ranges::max(sizes) <= kMaxSize)
      return sizes;
    return fail("bad_csv", "{} is '{}', not a whole number from {} to {}", columns.header[column],
                cell.substr(0, 40), least, kMaxSize);
  };
  Sizes request;
  for (const size_t column : columns.sizes) {
    std::ranges::copy(TS_TRY(read(column, 1)), std::back_inserter(request));
  }
  if (request.size() != requests.dims.size()) {
    return fail("bad_csv", "there are {} sizes, but the first row has {}", request.size(),
                requests.dims.size());
  }
  const Sizes count = columns.count ? TS_TRY(read(*columns.count, 0)) : Sizes{1};
  if (count.size() != 1) return fail("bad_csv", "the count must be one number, without separators");
  if (count.front() > 0) requests.counts[request] += count.front();
  return {};
}

/// The first row, with any text cell replaced by sizes from further down its column. One faulty
/// cell must be reported, and not make a whole column pass for text.
Cells typicalRow(Cells first, CsvCursor rest) {
  for (int rows = 0; rows < kRowsToJudgeBy; ++rows) {
    const Cells cells = rest.next();
    for (size_t i = 0; i < std::min(first.size(), cells.size()); ++i) {
      if (isText(first[i]) && sizesIn(cells[i])) first[i] = cells[i];
    }
  }
  return first;
}

/// A row of units or dashes under the header is not one.
bool couldBeHeader(const Cells& cells) {
  return std::ranges::none_of(
      cells, [](const std::string& cell) { return cell.find_first_of("-([") == 0; });
}

/// Whatever stands above the last line that could be a header is a title.
std::pair<Cells, Cells> headerAndFirstRow(CsvCursor& cursor) {
  Cells header;
  Cells cells = cursor.next();
  for (; !cells.empty() && (!hasSizes(cells) || cells.front().starts_with("# "));
       cells = cursor.next()) {
    if (couldBeHeader(cells)) header = cells;
  }
  return {header, cells};
}

Result<Requests> parseRequests(std::string_view text, const Cells& wanted) {
  CsvCursor cursor(text, separatorOf(text));
  auto [header, cells] = headerAndFirstRow(cursor);
  if (cells.empty()) return fail("bad_csv", "no row holds sizes");
  Requests requests;
  const Columns columns =
      TS_TRY(chooseColumns(header, typicalRow(cells, cursor), wanted, requests));
  for (; !cells.empty(); cells = cursor.next()) {
    const Status added = cells == header || cells.front().starts_with("# ")
                             ? Status()
                             : addRow(cells, columns, requests);
    if (!added) return fail("bad_csv", "line {}: {}", cursor.line(), added.error().message);
  }
  if (requests.counts.empty()) return fail("bad_csv", "every count is 0");
  return requests;
}

}  // namespace

Result<Requests> readRequestTable(const std::filesystem::path& path, const Cells& columns) {
  auto requests = parseRequests(TS_TRY(readTextFile(path)), columns);
  if (!requests) return failIn(path.string(), requests.error());
  return requests;
}

Result<Cells> readRequestColumns(const std::filesystem::path& path) {
  const std::string text = TS_TRY(readTextFile(path));
  CsvCursor cursor(text, separatorOf(text));
  auto [header, first] = headerAndFirstRow(cursor);
  if (first.empty()) return fail("bad_csv", "{}: no row holds sizes", path.string());
  for (size_t i = header.size(); i < first.size(); ++i) header.push_back(nameOfColumn(i));
  std::erase(header, "");
  return header;
}

}  // namespace tilescope
