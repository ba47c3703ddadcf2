#include "model/timing/atc_error.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr size_t kMostErrorBytes = 4000;

/// Where the first word of an E and five letters or digits is. At least one is a digit, which tells
/// it from a word such as EXPAND.
size_t findCode(std::string_view text) {
  const auto isInWord = [&](size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (size_t at = text.find('E'); at != std::string_view::npos; at = text.find('E', at + 1)) {
    const std::string_view word = text.substr(at, 6);
    if (word.size() == 6 && !isInWord(at - 1) && !isInWord(at + 6) &&
        word.find_first_of("0123456789") != std::string_view::npos &&
        word.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string_view::npos) {
      return at;
    }
  }
  return std::string_view::npos;
}

Message remedyFor(std::string_view code, std::string_view log) {
  const auto isAmong = [&](std::initializer_list<std::string_view> codes) {
    return std::ranges::count(codes, code) > 0;
  };
  if (log.find("unknown command line flag") != std::string_view::npos)
    return "this CANN lacks that flag; use a later release";
  if (isAmong({"E10001", "E10002", "E10003"}))
    return "a flag has a value that this CANN refuses; check the shapes, and that it knows the "
           "chip";
  if (code == "E10018" || (code >= "E10035" && code <= "E10039"))
    return "give from 2 to 100 different gears, each with a size for every free dimension";
  if (isAmong({"E16002", "E13010", "E19010"}))
    return "ATC has no parser for that operator at this opset; export the model at an opset from "
           "11 to 18, replace the operator, or split it off with `fix`";
  if (code == "E10501")
    return "install CANN's operator package for this chip, or the package of that custom operator";
  return "see CANN's log in ~/ascend/log on the machine that compiled";
}

/// ATC puts a name in brackets, or else between blanks.
std::string findNamedNode(std::string_view text, const Graph& graph) {
  std::unordered_map<std::string_view, NodeId> ids;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    if (!graph.nodes[id].isImplicit) ids.try_emplace(graph.nodes[id].name, id);
  }
  for (const char* separators : {"[]", " \n,:;()[]'\""}) {
    for (std::string_view word : splitAt(text, separators)) {
      if (word.ends_with('.')) word.remove_suffix(1);
      if (const auto id = ids.find(word); id != ids.end()) return graph.pathOf(id->second);
    }
  }
  return {};
}

}  // namespace

Message AtcError::description() const { return {"atc failed: {}\nRemedy: {}", text, remedy}; }

AtcError parseAtcError(std::string_view log, const Graph& graph) {
  const size_t failure = log.find("ATC run failed");
  const std::string_view rest = log.substr(failure != std::string_view::npos ? failure : 0);
  const size_t at = findCode(rest);
  AtcError error;
  if (at != std::string_view::npos) {
    error.code = rest.substr(at, 6);
    error.text = trim(rest.substr(rest.rfind('\n', at) + 1, kMostErrorBytes));
  } else {
    error.text = trim(log.substr(log.size() - std::min(log.size(), kMostErrorBytes)));
  }
  error.node = findNamedNode(error.text, graph);
  error.remedy = remedyFor(error.code, log);
  return error;
}

}  // namespace tilescope
