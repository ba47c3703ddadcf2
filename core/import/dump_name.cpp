#include "import/dump_name.h"

#include "base/text.h"

namespace tilescope {
namespace {

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool takeSuffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

/// A number and the underscore after it.
std::optional<int64_t> takeNumber(std::string_view& text) {
  const size_t end = text.find('_');
  const auto number =
      end != std::string_view::npos ? parseInteger(text.substr(0, end)) : std::nullopt;
  if (number) text.remove_prefix(end + 1);
  return number;
}

}  // namespace

std::optional<DumpName> parseDumpName(std::string_view fileName) {
  const bool isProto = takePrefix(fileName, "ge_proto_");
  if (!isProto && !takePrefix(fileName, "ge_onnx_")) return std::nullopt;
  takeSuffix(fileName, ".gz");
  if (!takeSuffix(fileName, ".txt") && !takeSuffix(fileName, ".pbtxt")) return std::nullopt;
  const auto index = takeNumber(fileName);
  if (!index) return std::nullopt;
  takePrefix(fileName, "aclop_");
  std::string_view rest = fileName;
  const auto graphId = takePrefix(rest, "graph_") ? takeNumber(rest) : std::nullopt;
  return DumpName{isProto, *index, graphId, std::string(graphId ? rest : fileName)};
}

}  // namespace tilescope
