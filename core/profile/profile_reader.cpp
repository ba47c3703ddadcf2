#include "profile/profile.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "base/arithmetic.h"
#include "base/text.h"
#include "base/unicode.h"
#include "import/csv_dialect.h"
#include "import/file_stream.h"
#include "profile/profile_reader.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Kind = Profile::Kind;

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
  size_t start = find({"taskstarttime(us)", "starttime(us)"});
  size_t count = find({"count"});
  size_t blocks = find({"blockdim", "blocknum"});
  size_t model = find({"modelid"});
  size_t inputShapes = find({"inputshapes"});
  size_t inputTypes = find({"inputdatatypes"});
  size_t inputFormats = find({"inputformats"});
  size_t outputFormats = find({"outputformats"});
  size_t outputShapes = find({"outputshapes"});
  size_t outputTypes = find({"outputdatatypes"});
};

std::string_view cellOf(const Cells& cells, size_t column) {
  if (column >= cells.size() || cells[column] == "N/A" || cells[column] == "NA") return {};
  // msprof puts a second pair of quotes around a list of shapes.
  std::string_view cell = cells[column];
  while (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
    cell = cell.substr(1, cell.size() - 2);
  return cell;
}

bool isText(std::string_view cell) {
  return cell.find_first_not_of("0123456789.,+-%eE ") != std::string::npos;
}

/// A label that a spreadsheet's user puts on a row of sums or averages. Some, such as Mean, are
/// also what a task may be called, so those count only if `isSurelyNoTask`.
bool isSummaryLabel(std::string_view cell, bool isSurelyNoTask) {
  constexpr auto kLabels = std::to_array<std::string_view>(
      {"sum", "average", "avg", "总计", "合计", "汇总", "小计", "总和", "求和", "平均", "平均值"});
  constexpr auto kAlsoTasks = std::to_array<std::string_view>(
      {"mean", "median", "max", "min", "maximum", "minimum", "count", "最大值", "最小值", "计数"});
  for (const std::string_view colon : {":", "："}) {
    if (cell.ends_with(colon)) cell = trim(cell.substr(0, cell.size() - colon.size()));
  }
  const std::string label = lowerCase(cell);
  return label.ends_with("total") || label.starts_with("total ") ||
         std::ranges::count(kLabels, label) > 0 ||
         (isSurelyNoTask && std::ranges::count(kAlsoTasks, label) > 0);
}

DataType typeOf(std::string_view name) {
  if (lowerCase(name).starts_with("dt_")) name.remove_prefix(3);
  return parseDataType(name).value_or(DataType::Undefined);
}

/// An empty shape is a scalar's, or an absent input's.
std::vector<Profile::Tensor> tensorsOf(std::string_view shapes, std::string_view types,
                                       std::string_view formats) {
  if (types.empty()) return {};
  const auto shapeList = splitAt(shapes, ";");
  const auto formatList = splitAt(formats, ";");
  std::vector<Profile::Tensor> tensors;
  for (const std::string_view type : splitAt(types, ";")) {
    const auto shape =
        parseIntegerList(tensors.size() < shapeList.size() ? shapeList[tensors.size()] : "");
    if (!shape) return {};
    const bool isFractal = tensors.size() < formatList.size() &&
                           upperCase(formatList[tensors.size()]).ends_with("FRACTAL_NZ");
    tensors.push_back({typeOf(type), *shape, isFractal});
  }
  return tensors;
}

class Reader {
 public:
  Status add(std::string_view text) {
    auto rows = openCsv(text, [](const Cells& cells) { return Columns(cells).kind().has_value(); });
    if (rows) {
      const Columns columns(rows->next());
      return addRows(*rows, columns);
    }
    if (rows.error().code != Errc::NoHeader)
      return fail(Errc::BadProfile, "{}", rows.error().message);
    return fail(
        Errc::BadProfile,
        "no header of op_summary, kernel_details, op_statistic or api_statistic: there must "
        "be columns such as Op Name and Task Duration(us)");
  }

  Profile finish() && { return std::move(profile_); }

 private:
  Status addRows(CsvCursor rows, const Columns& columns) {
    const Kind kind = columns.kind().value_or(Kind::Tasks);
    if (profile_.columns > 0 && profile_.kind != kind) {
      return fail(Errc::BadProfile, "this is a table of {}, but the file before it one of {}",
                  nameOf(kind), nameOf(profile_.kind));
    }
    profile_.kind = kind;
    profile_.columns = std::ssize(columns.header);
    profile_.timeColumn = columns.header[columns.time];
    const NumberFormat numbers = numberFormatOf(rows, columns);
    bool tasksHaveTypes = false;
    for (Cells cells = rows.next(); !cells.empty(); cells = rows.next()) {
      const bool isNote = cells.size() == 1 && columns.time > 0 && cells.front().starts_with('#');
      if (cells == columns.header || isNote) continue;
      const Status added = isSummary(cells, columns, tasksHaveTypes).and_then([&](bool isSkipped) {
        return isSkipped ? Status() : addRow(cells, columns, numbers);
      });
      if (!added) return fail(Errc::BadProfile, "line {}: {}", rows.line(), added.error().message);
      tasksHaveTypes |= std::ranges::count_if(cells, isText) > 1;
    }
    if (!rows.status()) return fail(Errc::BadProfile, "{}", rows.status().error().message);
    return {};
  }

  /// A row of sums or averages that was added in a spreadsheet would inflate the total. It holds
  /// numbers and at most one label, where a task also has a type or a core.
  static Result<bool> isSummary(const Cells& cells, const Columns& columns, bool tasksHaveTypes) {
    const auto labels = std::ranges::count_if(cells, isText);
    if (labels == 0)
      return cellOf(cells, columns.name).empty() && cellOf(cells, columns.type).empty();
    if (labels > 1) return false;
    const std::string& label = *std::ranges::find_if(cells, isText);
    if (isSummaryLabel(label, tasksHaveTypes)) return true;
    if (!isUtf8(label))
      return fail(Errc::BadProfile, "this row is not UTF-8; save the file as UTF-8");
    if (!tasksHaveTypes || cells.size() <= columns.time) return false;
    return fail(Errc::BadProfile,
                "the row '{}' has no type, unlike those above it; if it sums them up, delete it",
                label.substr(0, 40));
  }

  static NumberFormat numberFormatOf(CsvCursor rows, const Columns& columns) {
    NumberFormat numbers;
    bool hasComma = false;
    for (Cells cells = rows.next(); !cells.empty() && !numbers.isDecided(); cells = rows.next()) {
      const std::string_view time = cellOf(cells, columns.time);
      numbers.learnFrom(time);
      numbers.learnFrom(cellOf(cells, columns.wait));
      hasComma |= time.find(',') != std::string_view::npos;
    }
    // Where commas are decimal marks, they do not also separate cells.
    if (!numbers.isDecided())
      numbers.assumeDecimalMark(hasComma && rows.separator() != ',' ? ',' : '.');
    return numbers;
  }

  Status addRow(const Cells& cells, const Columns& columns, const NumberFormat& numbers) {
    if (cells.size() > columns.header.size()) {
      return fail(Errc::BadProfile, "there are {} cells for {} columns", cells.size(),
                  columns.header.size());
    }
    if (cells.size() <= columns.time) return fail(Errc::BadProfile, "the row ends before its time");
    const auto number = [&](size_t column, double absent) -> Result<double> {
      const std::string_view cell = cellOf(cells, column);
      const auto value = cell.empty() ? absent : numbers.parse(cell);
      if (value && std::abs(*value) < 1e18 && (*value >= 0 || column == columns.wait))
        return *value;
      return fail(Errc::BadProfile, "{} is '{}', not a number of 0 or more", columns.header[column],
                  cell.substr(0, 40));
    };
    if (cells[columns.time].empty())
      return fail(Errc::BadProfile, "{} is empty", profile_.timeColumn);
    Profile::Row row{};
    row.count = std::llround(TS_TRY(number(columns.count, 1)));
    row.timeUs = TS_TRY(number(columns.time, 0));
    row.waitUs = TS_TRY(number(columns.wait, 0));
    // Only the timeline needs it, and that can do without.
    const auto start = numbers.parse(cellOf(cells, columns.start));
    row.startUs = start && *start < 1e18 ? *start : -1;
    const int64_t blocks = std::llround(TS_TRY(number(columns.blocks, 0)));

    std::string key = std::to_string(blocks);
    for (const size_t column : {columns.name, columns.type, columns.core, columns.model,
                                columns.inputShapes, columns.inputTypes, columns.outputShapes,
                                columns.outputTypes, columns.inputFormats, columns.outputFormats}) {
      key.append(1, '\0').append(cellOf(cells, column));
    }
    const auto [known, isNew] = kernels_.try_emplace(std::move(key), profile_.kernels.size());
    if (isNew) {
      const auto text = [&](size_t column) { return std::string(cellOf(cells, column)); };
      profile_.kernels.push_back({text(columns.name), text(columns.type), text(columns.core),
                                  text(columns.model), blocks,
                                  tensorsOf(text(columns.inputShapes), text(columns.inputTypes),
                                            text(columns.inputFormats)),
                                  tensorsOf(text(columns.outputShapes), text(columns.outputTypes),
                                            text(columns.outputFormats))});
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
std::vector<fs::path> keepNewestExports(std::vector<fs::path> tables,
                                        std::vector<Message>& warnings) {
  constexpr size_t kTimeDigits = 14;
  std::map<fs::path, fs::path> newest;
  for (const fs::path& table : tables) {
    std::string name = table.filename();
    name.erase(name.rfind(".csv"));
    const size_t stem = name.find_last_not_of("0123456789") + 1;
    // Each OpBasicInfo file is of another launch, whatever its time.
    if (name.size() - stem >= kTimeDigits && !name.starts_with("OpBasicInfo")) name.erase(stem);
    const fs::path older = std::exchange(newest[table.parent_path() / name], table);
    if (!older.empty()) {
      warnings.emplace_back("{} is left out, as {} is a newer export of it", older.string(),
                            table.filename().string());
    }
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

    std::ranges::sort(tables);
    if (!tables.empty()) return tables;
  }
  return fail(Errc::BadProfile, "{}: there is no op_summary or kernel_details file in this folder",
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
  std::vector<Message> warnings;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    std::error_code absent;
    std::vector<fs::path> files = {path};
    if (fs::is_directory(path, absent))
      files = keepNewestExports(TS_TRY(findProfileTables(path)), warnings);
    for (const fs::path& file : files) {
      // A table may be named both by itself and by its folder.
      const fs::path identity = fs::canonical(file, absent);
      if (!identity.empty() && !seen.insert(identity).second) continue;
      const Status read =
          contentOf(file).and_then([&](const std::string& text) { return reader.add(text); });
      if (!read) return failIn(file.string(), read.error());
    }
  }
  Profile profile = std::move(reader).finish();
  profile.warnings = std::move(warnings);
  return profile;
}

}  // namespace tilescope
