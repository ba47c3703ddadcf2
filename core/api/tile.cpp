#include "api/tile.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/spec_builder.h"
#include "base/files.h"
#include "base/text.h"
#include "export/code_exports.h"
#include "export/export.h"

namespace tilescope::api {
namespace {

/// Any other error is the answer of CANN's tiler to a request that it understood.
bool isBadLine(Errc code) {
  return code == Errc::BadJson || code == Errc::UnknownOp || code == Errc::BadExpression;
}

Result<TileResult> answerFormulas(const OperatorSet& operators, const TileRequest& request) {
  const std::string name = request.formulaRequests;
  const Soc soc =
      TS_TRY(findSoc(request.target.soc.empty() ? kSocForPlanning : request.target.soc));
  const std::string text = TS_TRY(readTextFile(name == "-" ? "/dev/stdin" : name));
  TileResult result{.answers = ""};
  const auto add = [&](const Json& answer) { *result.answers += compactJson(answer) + "\n"; };
  int64_t number = 0;
  for (const std::string_view line : splitAt(text, "\n")) {
    ++number;
    if (line.empty()) continue;
    const auto answer =
        parseJson(line).and_then([&](const Json& json) { return operators.answer(json, soc); });
    if (answer) {
      add({{"result", *answer}});
    } else if (const Error& error = answer.error(); !isBadLine(error.code)) {
      add({{"refuse", nameOf(error.code)}});
    } else {
      // A bad line still gets its answer, so that the others keep their places.
      add({{"error", nameOf(error.code)}, {"message", error.message.text()}});
      result.warnings.emplace_back("{}: line {}: {}", name, number, error.message);
      result.hasBadLines = true;
    }
  }
  return result;
}

}  // namespace

Result<TileResult> tile(Services& services, const TileRequest& request, const Monitor& monitor) {
  const WorkloadChoice& choice = request.workload;
  const bool hasWorkload = !choice.op.empty() || !choice.graph.path.empty();
  if (hasWorkload != request.formulaRequests.empty()) {
    return fail(Errc::Usage, "name an operator, a graph, or {} FILE", RequestField{"requests"});
  }
  if (!hasWorkload) return answerFormulas(services.operators(), request);
  TS_TRY(FileUse(services)
             .reads(choice)
             .reads(request.target.soc)
             .writes(request.output, kTilingFormats)
             .check());
  TS_TRY(checkIsOneWorkload(services, choice));
  SpecBuilder builder = TS_TRY(SpecBuilder::open(services, choice, request.target, monitor));

  if (request.keepsSizesFree || choice.arguments.hasFreeSizes()) {
    const FreeWorkload work = TS_TRY(builder.freeWorkload());
    if (!request.output.empty())
      return fail(Errc::Usage, "a tiling with free sizes has no record to export");
    const Soc soc = TS_TRY(builder.resolveSoc(kSocForPlanning));
    TileResult result;
    result.freeTiling = TS_TRY(tileFree(services.operators(), work, soc, request.target.knobs));
    return result;
  }
  const Workload work = TS_TRY(builder.workload());
  const Soc soc = TS_TRY(builder.resolveSoc(kSocForPlanning));
  const Tiling tiling = TS_TRY(services.operators().tile(work, soc, request.target.knobs));
  if (!request.output.empty()) TS_TRY(exportTiling(services.operators(), tiling, request.output));
  return TileResult{.tiling = tiling,
                    .warnings = tiling.plan ? tiling.plan->warnings : std::vector<Message>()};
}

std::string jsonOf(const TileResult& result) {
  if (result.answers) return *result.answers;
  if (result.tiling) return prettyJson(tilingJson(*result.tiling));
  const FreeTiling& tiling = *result.freeTiling;
  return prettyJson({{"soc", tiling.soc.name}, {"config", tiling.config}, {"symbolic", tiling}});
}

}  // namespace tilescope::api
