#include "api/fix.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "base/text.h"
#include "model/hand_over.h"
#include "model/padding_probe.h"
#include "model/verifier.h"
#include "report/json.h"

namespace tilescope::api {
namespace {

FileUse fileUseOf(const Services& services, const FixRequest& request) {
  FileUse use(services);
  use.reads(request.source).reads(request.soc).recordsIn(request.sessionFile);
  if (request.source.opened) use.reads(request.source.opened->file);
  for (const auto& [name, file] : request.inputs) use.reads(file);
  return use;
}

Status checkFixOutput(FileUse use, const std::filesystem::path& output) {
  std::error_code absent;
  const bool isFile =
      std::filesystem::exists(output, absent) && !std::filesystem::is_directory(output, absent);
  if (isFile || namesOnnxFile(output)) use.writes(output, {lowerCase(output.extension().string())});
  TS_TRY(use.check());
  if (isFile && !namesOnnxFile(output))
    return fail(Errc::UnwritableFile, "{}: this is a file; name a folder, or an .onnx file",
                output.string());
  return {};
}

/// The names of the files are known only once the model is rewritten.
Status checkPieceFiles(FileUse use, const OnnxModel& model, const HandOver& handOver) {
  for (const std::filesystem::path& file : model.weights->externalFiles()) use.reads(file);
  for (const std::filesystem::path& file : handOver.files()) {
    std::error_code absent;
    if (std::filesystem::exists(std::filesystem::absolute(file).parent_path(), absent))
      use.writes(file, {lowerCase(file.extension().string())});
  }
  return use.check();
}

FixOptions withRecorded(FixOptions options, const Session& session) {
  if (!session.fix) return options;
  FixOptions recorded = session.fix->options;
  options.values.merge(recorded.values);
  options.caps.merge(recorded.caps);
  if (options.splitAt.empty()) options.splitAt = recorded.splitAt;
  return options;
}

/// Verifying a model with one cap has measured what that cap does.
void takeErrorOfCap(const FixOptions& options, FixResult& result) {
  if (options.caps.size() != 1 ||
      result.verification.verdict == Verification::Verdict::NotVerified ||
      (result.verification.verdict == Verification::Verdict::Different &&
       result.verification.tensor.empty())) {
    return;
  }
  for (PaddingRisk& risk : result.plan.padding) {
    if (risk.origin == options.caps.begin()->first) risk.measuredError = result.verification.error;
  }
}

void addHandOverAdvice(const Session& session, const FixRequest& request, const OnnxModel& model,
                       FixResult& result) {
  for (const Piece& piece : result.plan.pieces) {
    AtcCommand& command = result.commands.emplace_back();
    if (piece.runsOnHost) continue;
    const std::string name =
        piece.path.empty() ? session.graphPath.filename() : piece.path.filename();
    for (const Message& problem : findParserProblems(piece.asWritten))
      result.warnings.emplace_back("{}: {}", name, problem);
    for (const Message& warning : piece.analysis.shapes().warnings)
      result.warnings.emplace_back("{}: {}", name, warning);
    if (piece.path.empty()) continue;
    command = makeAtcCommand(piece.asWritten, {piece.path, session.atcTarget(request.soc).soc});
    if (!piece.dataDimensions.empty()) {
      command.notes.emplace_back(
          "{} is static only once {} has a size or gears; as it stands, this command compiles it "
          "as dynamic",
          name, listText(piece.dataDimensions));
    }
  }
  for (const std::string& file : model.weights->absentFiles()) {
    if (!request.output.empty())
      result.warnings.emplace_back("the weights in {} are absent; copy that file beside the result",
                                   file);
  }
  std::ranges::move(paddingWarnings(result.plan.padding), std::back_inserter(result.warnings));
}

}  // namespace

Result<FixResult> fix(Services& services, const FixRequest& request, const Monitor& monitor) {
  TS_TRY(checkFixOutput(fileUseOf(services, request), request.output));
  Session session = TS_TRY(openSource(services, request.source, monitor,
                                      {.soc = request.soc, .sessionFile = request.sessionFile}));
  // What the user has only pretended is not in the file.
  Settings settings = TS_TRY(session.requireAnalysis()).settings();
  settings.assumptions = {};
  FixResult result{TS_TRY(session.analysis->with(settings))};
  const FixOptions options = withRecorded(request.options, session);
  if (const Status fixable = checkFixable(result.original, options); !fixable)
    return failIn(session.graphPath.string(), fixable.error());
  TS_TRY(findSoc(session.atcTarget(request.soc).soc));
  const SampleInputs samples =
      TS_TRY(SampleInputs::of(result.original, request.inputs, options.values));

  monitor.progress(0, "Rewriting");
  const OnnxModel model = TS_TRY(loadOnnxModel(session.graphPath));
  StaticModel fixed = TS_TRY(makeStaticModel(model, result.original, options, monitor.stop));
  result.verification.reason = request.output.empty() ? Message("nothing was written")
                                                      : Message("to have it verified, leave out {}",
                                                                RequestField{"no-verify"});
  result.plan = fixed.plan;
  if (!request.output.empty()) {
    HandOver handOver = TS_TRY(HandOver::plan(fixed, session.graphPath, request.output));
    TS_TRY(checkPieceFiles(fileUseOf(services, request), model, handOver));
    result.plan = fixed.plan;
    monitor.progress(0.2, "Writing");
    const auto files = TS_TRY(handOver.writeAside(monitor.stop));
    if (!request.skipsVerifying) {
      monitor.progress(0.3, "Verifying");
      result.verification = TS_TRY(verifyPieces(model, samples, fixed, files, monitor.stop));
      takeErrorOfCap(options, result);
      monitor.progress(0.6, "Measuring what padding does");
      if (result.verification.samples > 0)
        TS_TRY(measurePadding(model, samples, result.plan.padding, monitor.stop));
    }
    result.files = TS_TRY(handOver.publish());
  }
  result.passes = result.verification.verdict != Verification::Verdict::Different;
  addHandOverAdvice(session, request, model, result);
  session.fix = result.record = SessionFix::of(result.original.settings(), options, result.plan);
  TS_TRY(record(services, session, request.sessionFile));
  return result;
}

std::string jsonOf(const FixResult& result) {
  Json json = fixPlanJson(result.plan, result.commands);
  json["verification"] = verificationJson(result.verification);
  Json& files = json["files"] = Json::array();
  for (const std::filesystem::path& file : result.files) files.push_back(file.string());
  json["warnings"] = textsOf(result.warnings);
  return prettyJson(json);
}

}  // namespace tilescope::api
