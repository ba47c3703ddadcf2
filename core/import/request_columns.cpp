#include "import/request_columns.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "import/csv_dialect.h"

namespace tilescope {
namespace {

using Sizes = std::vector<int64_t>;

constexpr std::string_view kCountWords =
    "count counts cnt requests reqs frequency freq weight hits calls occurrences times "
    "次数 数量 频次 频数 频率 请求数 请求次数 请求数量 出现次数 计数";
// Words that may stand beside a count's word, as in "number of requests". "token_count" is no
// count.
constexpr std::string_view kFillerWords = "num number n no of total request req call";
constexpr std::string_view kLabelWords =
    "id idx index uid request time timestamp ts date latency duration elapsed ms us ns sec secs "
    "seconds status qps 编号 序号 时间 日期 耗时 时延 延迟";
constexpr std::string_view kDimensionWords =
    "batch bs b n seq sequence s t len length height h width w depth d channels c size shape dim "
    "dims tokens frames history past 批次 批大小 长度 序列长度 高度 宽度 形状";

bool isOneOf(std::string_view word, std::string_view words) {
  return std::ranges::count(splitAt(words, " "), word) > 0;
}

/// "numRequests (total)" gives num, requests and total.
std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  const auto isLetter = [](unsigned char c) { return c >= 0x80 || std::isalpha(c) != 0; };
  for (const unsigned char c : name) {
    if (isLetter(c)) {
      if (!isLetter(previous) || (std::isupper(c) != 0 && std::islower(previous) != 0))
        words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

/// Spreadsheets and data frames also write whole numbers as "128.0" or "1.28E+02".
std::optional<Sizes> parseSizes(std::string_view cell) {
  if (const auto number = parseDecimal(cell)) {
    const bool isWhole = std::fabs(*number) < 0x1p53 && *number == std::floor(*number);
    return isWhole ? std::optional(Sizes{static_cast<int64_t>(*number)}) : std::nullopt;
  }
  if (cell.starts_with('(') && cell.ends_with(')')) cell = cell.substr(1, cell.size() - 2);
  const auto sizes = parseIntegerList(cell);
  return sizes && !sizes->empty() ? sizes : std::nullopt;
}

/// As "1,024" or "128,0" has. No shape writes a size so.
bool hasZeroAfterComma(std::string_view cell) {
  return cell.find(",0") != std::string_view::npos && cell.find_first_of("[(") != 0;
}

}  // namespace

ColumnRole roleOfColumn(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  if (words.empty() || isOneOf(words.back(), kLabelWords) || words.front() == "unnamed")
    return ColumnRole::Label;
  const auto countIn = [&](std::string_view list) {
    return std::ranges::count_if(words,
                                 [&](const std::string& word) { return isOneOf(word, list); });
  };
  if (const auto counts = countIn(kCountWords);
      counts > 0 && counts + countIn(kFillerWords) == std::ssize(words)) {
    return ColumnRole::Count;
  }
  return isOneOf(words.back(), kDimensionWords) ? ColumnRole::Dimension : ColumnRole::Unknown;
}

// Where commas separate cells, the decimal mark is a point.
SizeReader::SizeReader(std::string_view name, char separator)
    : hasShapes_(std::ranges::any_of(
          wordsOf(name),
          [](const std::string& word) { return isOneOf(word, "shape shapes dims 形状"); })),
      hasDecimals_(separator == ',') {}

void SizeReader::learnFrom(std::string_view cell) {
  if (NumberFormat::mayGroup(cell, ',') || NumberFormat::mayGroup(cell, '.')) return;
  const auto sizes = parseSizes(cell);
  if (!sizes || hasZeroAfterComma(cell)) return;
  hasShapes_ |= sizes->size() > 1;
  hasDecimals_ |= cell.find('.') != std::string_view::npos;
  hasPlainNumbers_ |= parseInteger(cell).has_value();
}

Result<Sizes> SizeReader::read(std::string_view cell) const {
  for (const char mark : {',', '.'}) {
    if (!NumberFormat::mayGroup(cell, mark) || (mark == ',' ? hasShapes_ : hasDecimals_)) continue;
    std::string digits(cell);
    std::erase(digits, mark);
    if (hasPlainNumbers_) return read(digits);
    return fail(Errc::BadCsv,
                "which can be read in two ways; write a number as {}, and a shape as 1x3x224",
                digits);
  }
  const auto sizes = parseSizes(cell);
  if (sizes && (hasShapes_ || !hasZeroAfterComma(cell)) && std::ranges::min(*sizes) >= 0 &&
      std::ranges::max(*sizes) <= INT32_MAX)
    return *sizes;
  return fail(Errc::BadCsv, "not a whole number from 0 to {}", INT32_MAX);
}

bool SizeReader::holdsSizes(std::string_view cell) {
  return parseSizes(cell) || NumberFormat::mayGroup(cell, '.');
}

}  // namespace tilescope
