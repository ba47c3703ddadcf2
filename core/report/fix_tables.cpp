#include "report/fix_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/cause_groups.h"
#include "analysis/work.h"
#include "base/text.h"

namespace tilescope {
namespace {

/// Those that the graph has; a rewrite may have made the others.
std::vector<NodeId> nodesNamed(const Graph& graph, const std::vector<std::string>& names) {
  const std::set<std::string_view> wanted(names.begin(), names.end());
  std::vector<NodeId> nodes;
  for (NodeId id = 0; !wanted.empty() && id < std::ssize(graph.nodes); ++id) {
    if (wanted.contains(graph.nodes[id].name)) nodes.push_back(id);
  }
  return nodes;
}

Message wordFor(PaddingRisk::Verdict verdict) {
  switch (verdict) {
    case PaddingRisk::Verdict::Safe: return Message("safe");
    case PaddingRisk::Verdict::Masked: return Message("masked");
    case PaddingRisk::Verdict::Unknown: return Message("unknown");
    case PaddingRisk::Verdict::Unsafe: break;
  }
  return Message("unsafe");
}

}  // namespace

Message fixSummary(const FixPlan& plan) {
  const Message state = plan.remaining.empty()
                            ? Message("no cause of dynamic shapes remains")
                            : Message("{} causes of dynamic shapes remain", plan.remaining.size());
  if (plan.pieces.size() == 1) return {"One piece, in which {}", state};
  return {"{} pieces; the {} for the NPU have {} of the FLOPs, and in them {}", plan.pieces.size(),
          std::ranges::count(plan.pieces, false, &Piece::runsOnHost),
          percentText(plan.npuFlopsShare()), state};
}

Table pieceTable(const FixPlan& plan) {
  Table table{{{"Piece"},
               {"Runs on"},
               {"Nodes", true},
               {"Work", true},
               {"Static nodes", true},
               {"Static work", true},
               {"Once you bind"}}};
  for (const Piece& piece : plan.pieces) {
    const GraphWork work = countWork(piece.analysis);
    const std::string flops = amountText(work.total.flops, "FLOPs");
    std::vector<std::string> cells = {
        piece.path.empty() ? std::to_string(table.rows.size() + 1) : piece.path.filename().string(),
        Message(piece.runsOnHost ? "host" : "NPU").text(),
        std::to_string(piece.nodeCount()),
        countWork(piece.asWritten).total.assumesSizes ? Message("about {}", flops).text() : flops,
        percentText(piece.analysis.partition().staticShare()),
        percentText(work.staticFlopsShare),
        listText(piece.dataDimensions)};
    if (piece.runsOnHost) std::fill(cells.begin() + 4, cells.end(), "");
    table.rows.push_back({std::move(cells)});
  }
  return table;
}

Table rewriteTable(const FixPlan& plan, const Graph& original) {
  Table table{{{"Rewrite"}, {"Nodes"}}};
  for (const AppliedRewrite& rewrite : plan.rewrites) {
    const Message what = rewrite.isExact ? rewrite.description
                                         : Message("{}, which is not exact", rewrite.description);
    table.rows.push_back(
        {{what.text(), listText(rewrite.nodes, 2)}, nodesNamed(original, rewrite.nodes)});
  }
  return table;
}

Table remainderTable(const FixPlan& plan) {
  Table table{{{"Piece", true}, {"Remains"}, {"Remedy"}}};
  std::map<size_t, std::vector<CauseId>> byPiece;
  for (const auto& [piece, cause] : plan.remaining) byPiece[piece].push_back(cause);
  for (const auto& [piece, causes] : byPiece) {
    const Analysis& analysis = plan.pieces[piece].analysis;
    for (const CauseGroup& group : groupCauses(analysis, causes)) {
      table.rows.push_back({{std::to_string(piece + 1), describe(group, analysis).text(),
                             analysis.causes().all()[group.causes.front()].remedy().text()}});
    }
  }
  return table;
}

Table paddingTable(const std::vector<PaddingRisk>& risks, const Graph& graph) {
  Table table{{{"Padding"}, {"Verdict"}, {"Error on this CPU", true}, {"Mask"}, {"Mixed by"}}};
  for (const PaddingRisk& risk : risks) {
    std::vector<std::string> masks;
    for (const PaddingRisk::Mask& mask : risk.masks) masks.push_back(mask.input);
    table.rows.push_back(
        {{risk.origin.empty() ? risk.dimension : risk.origin, wordFor(risk.verdict).text(),
          risk.measuredError ? fmt::format("{:.2g}", *risk.measuredError) : "", listText(masks, 1),
          listText(risk.nodes(), 1)},
         nodesNamed(graph, risk.nodes())});
  }
  return table;
}

std::vector<Message> commandLines(const std::vector<AtcCommand>& commands) {
  std::vector<Message> lines;
  for (const AtcCommand& command : commands) {
    if (!command.text.empty()) lines.push_back(Message::verbatim("  " + command.text));
    for (const Message& note : command.notes) lines.emplace_back("Note: {}.", note);
  }
  return lines;
}

}  // namespace tilescope
