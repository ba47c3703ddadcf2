#include "api/new_kernel.h"

#include <nlohmann/json.hpp>

#include "manifest/draft.h"
#include "manifest/manifest.h"
#include "measure/device_pool.h"
#include "run/file_cache.h"

namespace tilescope::api {
namespace {

/// A draft names no command, so planning with it starts none.
Result<CodeVerdict> checkDraft(Services& services, const std::filesystem::path& manifest,
                               const std::stop_token& stop) {
  const Operator op = makeOperator(TS_TRY(readManifest(manifest)));
  const DeviceAddress emulator = TS_TRY(DeviceAddress::parse("ascend_emu"));
  const Soc soc = TS_TRY(services.devices().resolveSoc(emulator, std::string(kEmulatedSoc)));
  const Plan plan =
      TS_TRY(tileWith(*op.tiler, TS_TRY(op.tiler->normalise(op.tiler->example())), soc, {}).plan);
  const CodeCheck request{emulator.device, soc.architecture, op.userKernel->sources.at("ascend_c"),
                          plan.launch.defines};
  const Json reply =
      TS_TRY(TS_TRY(services.devices().runnerFor(emulator))->exchange("check", request, {}, stop));
  return reply.get<CodeVerdict>();
}

}  // namespace

Result<NewKernelResult> newKernel(Services& services, const NewKernelRequest& request,
                                  const Monitor& monitor) {
  if (request.from.empty() && !request.entry.empty())
    return fail(Errc::Usage, "{} needs {}", RequestField{"entry"}, RequestField{"from"});
  if (request.from.empty()) return NewKernelResult{TS_TRY(writeNewKernel(request.folder))};
  const Draft draft = TS_TRY(draftManifest(request.folder, request.from, request.entry));
  NewKernelResult::Review review;
  for (const auto& [line, text] : draft.gaps) review.gaps[line] = text;
  const Result<CodeVerdict> verdict = checkDraft(services, draft.manifest, monitor.stop);
  if (!verdict && verdict.error().code == Errc::Cancelled) return Failure(verdict.error());
  const std::string problem = verdict ? verdict->problem : verdict.error().message.text();
  const size_t log = problem.find('\n');
  review.problem = problem.substr(0, log) +
                   (log != std::string::npos ? keepLog(problem.substr(log + 1)).text() : "");
  if (verdict) review.missing = verdict->missing;
  return NewKernelResult{draft.manifest, std::move(review)};
}

std::string jsonOf(const NewKernelResult& result) {
  Json json = {{"manifest", result.manifest.string()}};
  if (const auto& review = result.review) {
    json.update({{"compiles", review->problem.empty()},
                 {"missing", review->missing},
                 {"todo", Json::array()}});
    if (!review->problem.empty()) json["detail"] = review->problem;
    for (const auto& [line, text] : review->gaps)
      json["todo"].push_back({{"line", line}, {"text", text}});
  }
  return prettyJson(json);
}

}  // namespace tilescope::api
