#include "api/preview.h"

#include <algorithm>

#include "api/internal/sources.h"
#include "model/sample_inputs.h"

namespace tilescope::api {
namespace {

Result<RewritePreview> previewBinding(const Analysis& analysis, const Cause& cause) {
  const Analysis sized = TS_TRY(TS_TRY(SampleInputs::of(analysis, {}, {})).sized(0));
  const std::vector<InputDim> dims = sized.shapes().inputs.namedDims();
  const auto dim = std::ranges::find(dims, cause.name, &InputDim::name);
  if (dim == dims.end()) return fail(Errc::BadBinding, "{}", cause.remedy());
  RewritePreview preview{
      analysis.settings(),
      {"Bound {} to {}; set the size that you need", cause.name, dim->range.min}};
  preview.settings.binding.dims[cause.name] = dim->range;
  return preview;
}

}  // namespace

Result<RewritePreview> previewRewrite(Services& services, const FixRequest& request,
                                      const std::vector<CauseId>& causes, const Monitor& monitor) {
  const Analysis analysis = TS_TRY(openGraph(services, request.source, monitor));
  const std::vector<Cause>& all = analysis.causes().all();
  const Cause& first = all[causes.front()];
  if (first.kind == Cause::Kind::FreeDimension) return previewBinding(analysis, first);

  const FixPlan plan =
      TS_TRY(fix(services, {.source = request.source, .options = request.options}, monitor)).plan;
  std::set<std::string> left;
  for (const auto& [piece, cause] : plan.remaining)
    left.insert(plan.pieces[piece].analysis.causes().all()[cause].key());
  RewritePreview preview{analysis.settings(),
                         {"Folding and cleaning up the model removes {}", first.name}};
  for (const CauseId id : causes) {
    if (left.contains(all[id].key()) || all[id].kind == Cause::Kind::Forced)
      return fail(Errc::NeedsRewrite, "no exact rewrite removes {}; {}", all[id].name,
                  all[id].remedy());
    preview.settings.assumptions.removedCauses.insert(all[id].key());
    const auto isThere = [&](const AppliedRewrite& rewrite) {
      return std::ranges::count(rewrite.nodes, analysis.graph().nodes[all[id].node].name) > 0;
    };
    if (const auto rewrite = std::ranges::find_if(plan.rewrites, isThere);
        rewrite != plan.rewrites.end())
      preview.description = {"Preview of {}: {}", first.name, rewrite->description};
  }
  return preview;
}

}  // namespace tilescope::api
