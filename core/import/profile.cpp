#include "import/profile.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

#include "base/arithmetic.h"
#include "base/text.h"
#include "import/csv.h"
#include "import/file_stream.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Kind = Profile::Kind;

constexpr int kMostTitleLines = 50;
constexpr size_t kHeaderBytes = 64 << 10;
constexpr size_t kAbsent = SIZE_MAX;

/// Where the columns are. Older and newer tools spell them differently.
struct Columns {
  explicit Columns(Cells cells) : header(std::move(cells)) {}

  size_t find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view wanted : names) {
      for (size_t i = 0; i < header.size(); ++i) {
        std::string spelled = lowerCase(header[i]);
        std::erase_if(spelled, [](char c) { return c == ' ' || c == '_'; });
        if (spelled == wanted) return i;
      }
    }
    return kAbsent;
  }

  std::optional<Kind> kind() const {
    if (time == kAbsent) return std::nullopt;
    if (find({"apiname"}) != kAbsent) return Kind::HostCalls;
    if (find({"totaltime(us)"}) == time && type != kAbsent) return Kind::Operators;
    return name != kAbsent && find({"time(us)"}) != time ? std::optional(Kind::Tasks)
                                                         : std::nullopt;
  }

  Cells header;
  size_t name = find({"opname", "name", "apiname"});
  size_t type = find({"optype", "type", "apiname"});
  size_t core = find({"tasktype", "acceleratorcore", "coretype", "level"});
  size_t time = find({"taskduration(us)", "duration(us)", "totaltime(us)", "time(us)"});
  size_t wait = find({"taskwaittime(us)", "waittime(us)"});
  size_t count = find({"count"});
  size_t blocks = find({"blockdim", "blocknum"});
  size_t model = find({"modelid"});
  size_t inputShapes = find({"inputshapes"});
  size_t inputTypes = find({"inputdatatypes"});
  size_t outputShapes = find({"outputshapes"});
  size_t outputTypes = find({"outputdatatypes"});
};

std::string_view cellOf(const Cells& cells, size_t column) {
  if (column >= cells.size() || cells[column] == "N/A" || cells[column] == "NA") return {};
  return cells[column];
}

/// Spreadsheets write "1234.5", "1,234.5", "1234,5" or "1.234,5". One file has one decimal mark.
class Numbers {
 public:
  /// The first number that can only be read one way decides.
  void learnFrom(std::string_view cell) {
    const size_t last = cell.find_last_of(".,");
    if (mark_ != 0 || last == std::string_view::npos) return;
    const size_t first = cell.find_first_of(".,");
    if (first != last) {
      mark_ = cell[first] != cell[last] ? cell[last] : cell[last] == '.' ? ',' : '.';
    } else if (cell.size() - last != 4 || last > 3 || cell.starts_with('0')) {
      mark_ = cell[last];
    }
  }
  bool isDecided() const { return mark_ != 0; }
  void assume(char mark) { mark_ = mark; }

  std::optional<double> parse(std::string_view cell) const {
    std::string digits(cell);
    const char grouping = mark_ == ',' ? '.' : ',';
    for (size_t at = 0; (at = digits.find(grouping, at)) != std::string::npos;
         digits.erase(at, 1)) {
      if (std::min(digits.find_first_not_of("0123456789", at + 1), digits.size()) != at + 4)
        return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');
    return parseDecimal(digits);
  }

 private:
  char mark_ = 0;
};

DataType typeOf(std::string_view name) {
  if (lowerCase(name).starts_with("dt_")) name.remove_prefix(3);
  return parseDataType(name).value_or(DataType::Undefined);
}

/// An empty shape is a scalar's, or an absent input's.
std::vector<Profile::Tensor> tensorsOf(std::string_view shapes, std::string_view types) {
  if (types.empty()) return {};
  const auto shapeList = splitAt(shapes, ";");
  std::vector<Profile::Tensor> tensors;
  for (const std::string_view type : splitAt(types, ";")) {
    const auto shape =
        parseIntegerList(tensors.size() < shapeList.size() ? shapeList[tensors.size()] : "");
    if (!shape) return {};
    tensors.push_back({typeOf(type), *shape});
  }
  return tensors;
}

class Reader {
 public:
  Status add(std::string_view text) {
    if (text.substr(0, kHeaderBytes).find('\0') != std::string_view::npos) {
      return fail("bad_profile", "not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    for (const char separator : {',', ';', '\t', '|'}) {
      CsvCursor start(text.substr(0, kHeaderBytes), separator);
      for (int skipped = 0; skipped < kMostTitleLines; ++skipped) {
        if (const Columns columns(start.next()); columns.kind()) {
          CsvCursor rows(text, separator);
          for (int i = 0; i <= skipped; ++i) rows.next();
          return addRows(rows, columns, separator);
        }
      }
    }
    return fail(
        "bad_profile",
        "no header of op_summary, kernel_details, op_statistic or api_statistic: there must "
        "be columns such as Op Name and Task Duration(us)");
  }

  Profile finish() && { return std::move(profile_); }

 private:
  Status addRows(CsvCursor rows, const Columns& columns, char separator) {
    const Kind kind = columns.kind().value_or(Kind::Tasks);
    if (profile_.columns > 0 && profile_.kind != kind) {
      return fail("bad_profile", "this is a table of {}, but the file before it one of {}",
                  nameOf(kind), nameOf(profile_.kind));
    }
    profile_.kind = kind;
    profile_.columns = std::ssize(columns.header);
    profile_.timeColumn = columns.header[columns.time];
    const Numbers numbers = numbersOf(rows, columns, separator);
    for (Cells cells = rows.next(); !cells.empty(); cells = rows.next()) {
      const bool isNote = cells.size() == 1 && columns.time > 0 && cells.front().starts_with('#');
      if (cells == columns.header || isNote || isSum(cells, columns)) continue;
      if (const Status added = addRow(cells, columns, numbers); !added) {
        return fail("bad_profile", "line {}: {}", rows.line(), added.error().message);
      }
    }
    return {};
  }

  /// A row of sums that was added in a spreadsheet would double the total.
  static bool isSum(const Cells& cells, const Columns& columns) {
    const auto isLabel = [](std::string_view cell) {
      constexpr std::array kLabels = {"sum", "总计", "合计", "汇总"};
      return lowerCase(cell).ends_with("total") || std::ranges::count(kLabels, lowerCase(cell)) > 0;
    };
    const std::string_view name = cellOf(cells, columns.name);
    const std::string_view type = cellOf(cells, columns.type);
    if (name.empty() && type.empty()) return cells.front().empty() || isLabel(cells.front());
    // An operator may well be called Sum, but its row says more than that.
    const auto isText = [](const std::string& cell) {
      return cell.find_first_not_of("0123456789.,+-%eE ") != std::string::npos;
    };
    return isLabel(cells.front()) && std::ranges::count_if(cells, isText) == 1;
  }

  static Numbers numbersOf(CsvCursor rows, const Columns& columns, char separator) {
    Numbers numbers;
    char seen = 0;
    for (Cells cells = rows.next(); !cells.empty() && !numbers.isDecided(); cells = rows.next()) {
      const std::string_view time = cellOf(cells, columns.time);
      numbers.learnFrom(time);
      numbers.learnFrom(cellOf(cells, columns.wait));
      if (time.find(',') != std::string_view::npos) seen = ',';
    }
    // Where commas are decimal marks, they do not also separate cells.
    if (!numbers.isDecided()) numbers.assume(seen == ',' && separator != ',' ? ',' : '.');
    return numbers;
  }

  Status addRow(const Cells& cells, const Columns& columns, const Numbers& numbers) {
    if (cells.size() > columns.header.size()) {
      return fail("bad_profile", "there are {} cells for {} columns", cells.size(),
                  columns.header.size());
    }
    if (cells.size() <= columns.time) return fail("bad_profile", "the row ends before its time");
    const auto number = [&](size_t column, double absent) -> Result<double> {
      const std::string_view cell = cellOf(cells, column);
      const auto value = cell.empty() ? absent : numbers.parse(cell);
      if (value && std::abs(*value) < 1e18 && (*value >= 0 || column == columns.wait))
        return *value;
      return fail("bad_profile", "{} is '{}', not a number of 0 or more", columns.header[column],
                  cell.substr(0, 40));
    };
    if (cells[columns.time].empty()) return fail("bad_profile", "{} is empty", profile_.timeColumn);
    Profile::Row row{};
    row.count = std::llround(TS_TRY(number(columns.count, 1)));
    row.timeUs = TS_TRY(number(columns.time, 0));
    row.waitUs = TS_TRY(number(columns.wait, 0));
    const int64_t blocks = std::llround(TS_TRY(number(columns.blocks, 0)));

    std::string key = std::to_string(blocks);
    for (const size_t column :
         {columns.name, columns.type, columns.core, columns.model, columns.inputShapes,
          columns.inputTypes, columns.outputShapes, columns.outputTypes}) {
      key.append(1, '\0').append(cellOf(cells, column));
    }
    const auto [known, isNew] = kernels_.try_emplace(std::move(key), profile_.kernels.size());
    if (isNew) {
      const auto text = [&](size_t column) { return std::string(cellOf(cells, column)); };
      profile_.kernels.push_back(
          {text(columns.name), text(columns.type), text(columns.core), text(columns.model), blocks,
           tensorsOf(text(columns.inputShapes), text(columns.inputTypes)),
           tensorsOf(text(columns.outputShapes), text(columns.outputTypes))});
    }
    row.kernel = known->second;
    profile_.rows.push_back(row);
    return {};
  }

  Profile profile_;
  std::unordered_map<std::string, int32_t> kernels_;
};

Result<std::string> contentOf(const fs::path& path) {
  const auto stream = TS_TRY(
      FileStream::open(path, {.fileBytes = kMaxProfileBytes, .unpackedBytes = kMaxProfileBytes}));
  std::string text;
  for (std::string piece; !(piece = stream->read(size_t{1} << 20)).empty();) text += piece;
  if (stream->fault()) return Failure(*stream->fault());
  return text;
}

/// msprof names a table NAME_<time of export>.csv, and a slice of one NAME_slice_<n>_<time>.csv.
/// Exporting a run again leaves the earlier tables in place, so only the newest of a name counts.
std::vector<fs::path> keepNewestExports(std::vector<fs::path> tables) {
  constexpr size_t kTimeDigits = 14;
  std::ranges::sort(tables);
  std::map<fs::path, fs::path> newest;
  for (const fs::path& table : tables) {
    std::string name = table.filename();
    name.erase(name.rfind(".csv"));
    const size_t stem = name.find_last_not_of("0123456789") + 1;
    if (name.size() - stem >= kTimeDigits) name.erase(stem);
    newest[table.parent_path() / name] = table;
  }
  tables.clear();
  for (const auto& [name, table] : newest) tables.push_back(table);
  return tables;
}

}  // namespace

Result<std::vector<fs::path>> findProfileTables(const fs::path& folder) {
  // torch_npu keeps msprof's table beside its own, and both hold the same tasks.
  for (const char* prefix : {"kernel_details", "op_summary", "OpBasicInfo"}) {
    std::vector<fs::path> tables;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator file(
             folder, fs::directory_options::skip_permission_denied, unreadable);
         file != fs::end(file); file.increment(unreadable)) {
      const std::string name = file->path().filename();
      if (name.starts_with(prefix) && (name.ends_with(".csv") || name.ends_with(".csv.gz")))
        tables.push_back(*file);
    }
    // Each OpBasicInfo file is of another launch, whatever its time.
    if (std::string_view(prefix) != "OpBasicInfo") tables = keepNewestExports(std::move(tables));
    std::ranges::sort(tables);
    if (!tables.empty()) return tables;
  }
  return fail("bad_profile", "{}: there is no op_summary or kernel_details file in this folder",
              folder.string());
}

int64_t Profile::Kernel::bytes() const {
  int64_t total = 0;
  for (const auto* tensors : {&inputs, &outputs}) {
    for (const Tensor& tensor : *tensors) {
      if (std::ranges::any_of(tensor.shape, [](int64_t size) { return size < 0; })) return 0;
      total = saturatingAdd(total,
                            saturatingMul(saturatingProduct(tensor.shape), bytesOf(tensor.type)));
    }
  }
  return total;
}

double Profile::totalUs() const {
  long double total = 0;
  for (const Row& row : rows) total += row.timeUs;
  return static_cast<double>(total);
}

std::string_view nameOf(Kind kind) {
  return kind == Kind::Tasks ? "tasks" : kind == Kind::Operators ? "operators" : "host_calls";
}

Result<Profile> readProfile(const std::vector<fs::path>& paths) {
  Reader reader;
  for (const fs::path& path : paths) {
    std::vector<fs::path> files = {path};
    if (std::error_code absent; fs::is_directory(path, absent))
      files = TS_TRY(findProfileTables(path));
    for (const fs::path& file : files) {
      const Status read =
          contentOf(file).and_then([&](const std::string& text) { return reader.add(text); });
      if (!read) return failIn(file.string(), read.error());
    }
  }
  return std::move(reader).finish();
}

}  // namespace tilescope
