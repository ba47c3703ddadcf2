#include <nlohmann/json.hpp>

#include "report/json.h"

namespace tilescope {
namespace {

Json pieceJson(const Piece& piece, const AtcCommand& command) {
  const GraphWork work = countWork(piece.analysis);
  const std::vector<Message> problems = findParserProblems(piece.asWritten);
  Json json = {{"path", piece.path.empty() ? Json() : Json(piece.path.string())},
               {"runs_on", piece.runsOnHost ? "host" : "npu"},
               {"nodes", piece.nodeCount()},
               {"static_share", piece.analysis.partition().staticShare()},
               {"flops", amountJson(work.total.flops)},
               {"static_flops_share", work.staticFlopsShare},
               {"flops_assume_sizes", countWork(piece.asWritten).total.assumesSizes},
               {"inputs", piece.inputNames()},
               {"outputs", piece.outputNames()},
               {"data_dimensions", piece.dataDimensions},
               {"atc_can_parse", problems.empty()},
               {"atc_problems", textsOf(problems)}};
  json.update(atcJson(command));
  return json;
}

}  // namespace

Json fixPlanJson(const FixPlan& plan, const std::vector<AtcCommand>& commands) {
  Json pieces = Json::array();
  for (size_t i = 0; i < plan.pieces.size(); ++i)
    pieces.push_back(pieceJson(plan.pieces[i], commands[i]));
  Json rewrites = Json::array();
  for (const AppliedRewrite& rewrite : plan.rewrites) {
    rewrites.push_back({{"kind", rewrite.kind},
                        {"exact", rewrite.isExact},
                        {"count", rewrite.count},
                        {"nodes", rewrite.nodes},
                        {"description", rewrite.description.text()}});
  }
  Json remaining = Json::array();
  for (const auto& [piece, cause] : plan.remaining)
    remaining.emplace_back(causeJson(plan.pieces[piece].analysis, cause))["piece"] = piece;
  return {{"pieces", std::move(pieces)},
          {"npu_flops_share", plan.npuFlopsShare()},
          {"rewrites", std::move(rewrites)},
          {"remaining", std::move(remaining)},
          {"padding", paddingJson(plan.padding)}};
}

Json verificationJson(const Verification& verification) {
  Json json = {{"verdict", nameOf(verification.verdict)},
               {"description", verification.summary().text()}};
  if (verification.verdict == Verification::Verdict::NotVerified) return json;
  json.update({{"tensor", verification.tensor.empty() ? Json() : Json(verification.tensor)},
               {"relative_error", verification.error},
               {"samples", verification.samples},
               {"device", "cpu"},
               {"onnx_runtime", verification.runtimeVersion}});
  return json;
}

Json paddingJson(const std::vector<PaddingRisk>& risks) {
  Json list = Json::array();
  for (const PaddingRisk& risk : risks) {
    Json masks = Json::array();
    for (const PaddingRisk::Mask& mask : risk.masks) masks.push_back(mask.input);
    list.push_back({{"dimension", risk.dimension},
                    {"origin", risk.origin.empty() ? Json() : Json(risk.origin)},
                    {"verdict", nameOf(risk.verdict)},
                    {"nodes", risk.nodes()},
                    {"masked_nodes", risk.maskedNodes},
                    {"masks", std::move(masks)},
                    {"measured_error", risk.measuredError ? Json(*risk.measuredError) : Json()},
                    {"description", risk.description().text()}});
  }
  return list;
}

}  // namespace tilescope
