#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/node_workload.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "export/code_exports.h"
#include "export/export.h"
#include "op/plan_drawings.h"
#include "report/json.h"
#include "report/reports.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kStoredTrialsPerWorkload = 50;
constexpr std::chrono::minutes kPrintingTime(5);

/// The workloads of the runs, or for a graph that has no runs, of its nodes.
std::map<std::string, Workload> reportedWorkloads(const Session& session,
                                                  const OperatorSet& operators) {
  std::map<std::string, Workload> workloads;
  for (const SessionRun& run : session.runs)
    workloads.emplace(run.spec.workload.text(), run.spec.workload);
  if (!session.analysis || !session.runs.empty() || !session.tunings.empty()) return workloads;
  for (const auto& entry : findWorkloads({&*session.analysis, 1}, operators).entries) {
    workloads.emplace(entry.workload.text(), entry.workload);
  }
  return workloads;
}

Result<std::vector<Trial>> loadReportedTrials(const TrialRunner& runner, const Session& session) {
  std::vector<Trial> trials = session.trials();
  for (const auto& [text, workload] : reportedWorkloads(session, runner.operators())) {
    std::ranges::move(
        TS_TRY(runner.history({.workload = workload, .limit = kStoredTrialsPerWorkload})),
        std::back_inserter(trials));
  }
  std::set<std::string> seen;
  std::erase_if(trials, [&](const Trial& trial) { return !seen.insert(trial.id).second; });
  std::ranges::stable_sort(
      trials, {}, [](const Trial& trial) { return std::pair(trial.workload.text(), trial.time); });
  return trials;
}

bool hasFigures(const std::string& format) { return format != ".md" && format != ".csv"; }

fs::path pdfPrinter() { return programFolder() / "tilescope-pdf"; }

ReportContent contentOf(const Session& session, const std::string& format) {
  ReportContent content{(session.file.empty() ? session.graphPath : session.file).filename(),
                        session.analysis, session.trials()};
  content.drawsGraph = hasFigures(format);
  // A report goes to other people, whose folders differ.
  content.atcTarget = {session.graphPath.filename(), session.atcTarget().soc};
  if (content.title.empty()) content.title = "Tilescope";
  if (session.analysis && !session.file.empty()) {
    content.title = session.graphPath.filename().string() + " (" + content.title + ")";
  }
  for (const SessionTuning& each : session.tunings) content.tunings.push_back(each.tuning);
  content.modelRuns = session.modelRuns();
  return content;
}

/// The last one of each workload. A report starts no worker, so a GPU's are left out.
std::vector<Tiling> planReportedTilings(TrialRunner& runner, const Session& session) {
  std::map<std::string, RunSpec> specs;
  for (const SessionRun& run : session.runs) {
    if (run.trial && run.trial->outcome.verdict == Verdict::Ok)
      specs[run.spec.workload.text()] = run.spec;
  }
  for (const SessionTuning& each : session.tunings) {
    for (const Comparison& comparison : each.tuning.comparisons()) {
      (specs[each.spec.run.workload.text()] = each.spec.run).config =
          comparison.recommended().config;
    }
  }
  std::vector<Tiling> tilings;
  for (const auto& [text, spec] : specs) {
    const auto known = findSoc(spec.soc);
    if (!known || (known->kind != Soc::Kind::Ascend && !runner.devices().isLocal(spec.device)))
      continue;
    const auto tiling = runner.devices()
                            .resolveSoc(spec.device, spec.soc)
                            .and_then([&, &run = spec](const Soc& soc) {
                              return runner.operators().tile(run.workload, soc, run.config);
                            });
    if (tiling && tiling->plan) tilings.push_back(*tiling);
  }
  return tilings;
}

/// By a program of its own, since only Qt can lay out a page, and the core has none.
Result<std::string> printPdf(const Document& document, const std::stop_token& stop) {
  Json request = {
      {"title", document.title}, {"html", printableHtmlOf(document)}, {"figures", Json::array()}};
  for (const Document::Block& block : document.blocks) {
    if (block.kind == Document::Block::Kind::Figure) request["figures"].push_back(block.svg);
  }
  const auto printer = TS_TRY(Subprocess::start({pdfPrinter()}, Subprocess::Errors::Keep));
  const Deadline deadline = Deadline::after(kPrintingTime, stop);
  TS_TRY(printer->write(compactJson(request), deadline));
  return printer->finish(deadline);
}

/// `data` has the same figures as numbers, for programs.
Status writeReport(const Document& document, const Json& data, const std::string& format,
                   const fs::path& path, const std::stop_token& stop) {
  if (format == ".pdf") return writeFile(path, TS_TRY(printPdf(document, stop)));
  if (format == ".md") return writeFile(path, markdownOf(document));
  if (format == ".csv") return writeFile(path, csvOf(document));
  if (format != ".json") return writeFile(path, htmlOf(document));
  Json json = document;
  json.update(data);
  return writeFile(path, prettyJson(json));
}

Json dataOf(const ReportContent& content) {
  Json data = {
      {"tunings", content.tunings}, {"trials", content.trials}, {"model_runs", content.modelRuns}};
  if (content.analysis) data["partition"] = partitionJson(*content.analysis);
  return data;
}

}  // namespace

Status checkReportTools(const fs::path& path, bool hasGraph) {
  const std::string format = TS_TRY(checkFormat(path, kReportFormats));
  if (std::error_code absent; format == ".pdf" && !fs::exists(pdfPrinter(), absent)) {
    return fail(Errc::NoPdf, "{} is missing; a build without the window makes no PDF",
                pdfPrinter().string());
  }
  if (hasGraph && hasFigures(format) && !isOnPath("dot")) {
    return fail(Errc::LayoutFailed,
                "drawing the graph takes dot; install Graphviz, or write a .md report");
  }
  return {};
}

Status exportReport(TrialRunner& runner, const Session& session, const ReportExtras& extras,
                    const fs::path& path, const std::stop_token& stop) {
  TS_TRY(checkReportTools(path, session.analysis.has_value()));
  const std::string format = TS_TRY(checkFormat(path, kReportFormats));
  ReportContent content = contentOf(session, format);
  content.extras = extras;
  content.hasOwnTrials = !content.trials.empty();
  content.listsEveryTrial = format == ".csv" || format == ".json";
  content.isPrinted = format == ".pdf";
  if (session.fix) content.rewrites = session.fix->rewrites;
  if (session.analysis) {
    const Settings& now = session.analysis->settings();
    const Settings earlier = session.views.pinned.value_or(
        Settings{.traits = now.traits, .ignoreStoredShapes = now.ignoreStoredShapes});
    if (const auto before = session.analysis->with(earlier); before && earlier != now)
      content.before = *before;
  }
  content.trials = TS_TRY(loadReportedTrials(runner, session));
  for (const Tiling& tiling : planReportedTilings(runner, session))
    content.tilings.push_back(
        {tiling, drawTiling(runner.operators(), tiling), recordInCpp(tiling)});
  if (!session.file.empty()) {
    content.replayCommand =
        "tilescope replay " + shellWord(session.file.filename().string()) +
        (session.kernels.empty() ? "" : Message(" {}", RequestField{"trust"}).text());
  }
  return writeReport(TS_TRY(composeReport(content, stop)), dataOf(content), format, path, stop);
}

Status exportComparison(const Session& before, const Session& after, const fs::path& path,
                        const std::stop_token& stop) {
  TS_TRY(checkReportTools(path, before.analysis && after.analysis));
  const std::string format = TS_TRY(checkFormat(path, kReportFormats));
  const std::array sides = {contentOf(before, format), contentOf(after, format)};
  const Json data = {{"before", dataOf(sides[0])}, {"after", dataOf(sides[1])}};
  return writeReport(TS_TRY(composeComparison(sides[0], sides[1], stop)), data, format, path, stop);
}

}  // namespace tilescope
