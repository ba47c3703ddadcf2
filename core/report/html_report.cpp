#include "report/html_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/version.h"
#include "report/cut_tables.h"
#include "report/exports.h"
#include "report/markup.h"
#include "report/run_tables.h"
#include "report/tuning_drawings.h"
#include "report/tuning_tables.h"

namespace tilescope {
namespace {

constexpr std::string_view kStyle =
#include "report.css.inc"
    ;

// A larger picture makes a page that browsers are slow to open.
constexpr size_t kMaxDrawnNodes = 1500;

class Page {
 public:
  explicit Page(std::stop_token stop) : stop_(std::move(stop)) {}

  Result<std::string> write(const ReportContent& content) && {
    html_ = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{0}</title>\n"
        "<style>\n{1}</style>\n<h1>{0}</h1>\n",
        escapeMarkup(content.title), kStyle);
    paragraph({"A report by Tilescope {}.", kVersion}, "note");
    if (content.analysis) TS_TRY(writeCut(*content.analysis));
    writeTunings(content.tunings);
    writeTrials(content.trials);
    if (!content.replayCommand.empty()) {
      heading("Replay");
      code("To repeat this work:", content.replayCommand);
    }
    return std::move(html_) + "</html>\n";
  }

 private:
  void heading(const Message& text) { html_ += "<h2>" + escapeMarkup(text.text()) + "</h2>\n"; }

  void paragraph(const Message& text, const char* style = "") {
    html_ += fmt::format("<p class=\"{}\">{}</p>\n", style, escapeMarkup(text.text()));
  }

  void code(const Message& lead, const std::string& text) {
    html_ +=
        fmt::format("<p>{} <code>{}</code></p>\n", escapeMarkup(lead.text()), escapeMarkup(text));
  }

  Status writeCut(const Analysis& analysis) {
    const Partition& partition = analysis.partition();
    paragraph({"{}.", cutSummary(analysis)}, "lead");
    if (!partition.isRecorded) code("Cut as with:", atcArguments(analysis));
    if (!partition.isExact) {
      paragraph(
          "The cut is an estimate: GE fuses and inserts nodes before it cuts. Only a Before_DSP "
          "dump, "
          "with nothing but its options changed, gives the exact one.",
          "note");
    }
    for (const Message& warning : warningsOf(analysis)) paragraph(warning, "warning");
    TS_TRY(writeGraph(analysis));
    if (partition.count(Placement::Dynamic) == 0) return {};

    const Explanation explanation = TS_TRY(explainGraph(analysis, stop_));
    heading("Root causes");
    html_ += htmlTable(causeTable(analysis, explanation), 30) +
             htmlTable(remedyTable(analysis, explanation), 10);
    paragraph(
        "The numbers count nodes. What a set of causes frees was found by cutting again without "
        "them.",
        "note");
    if (partition.isRecorded) return {};

    const Sweep sweep = TS_TRY(sweepOptions(analysis, {}, {}, stop_));
    heading("Thresholds");
    html_ += "<div class=\"scroll\">" + svgOf(sweepChart(sweep)) + "</div>\n" +
             htmlTable(sweepTable(sweep));
    code("Recommended:", atcArguments(sweep.rows[sweep.recommended].analysis));
    paragraph({"Host time is estimated, at {} µs for each dynamic node and {} µs for each static "
               "cluster.",
               fmt::format("{:g}", sweep.costs.dynamicNodeUs),
               fmt::format("{:g}", sweep.costs.staticLaunchUs)},
              "note");
    return {};
  }

  Status writeGraph(const Analysis& analysis) {
    heading("Clusters");
    html_ += htmlTable(clusterTable(analysis));
    std::vector<NodeId> nodes = nodesToDraw(analysis.graph());
    if (nodes.size() > kMaxDrawnNodes) {
      paragraph(
          {"The graph's {} nodes are too many to draw here; open it in the window.", nodes.size()},
          "note");
      return {};
    }
    const Picture picture = TS_TRY(drawNodes(analysis.graph(), std::move(nodes), stop_));
    const auto key = [](Placement placement, const char* badge) {
      const NodeColors colors = colorsOf(placement);
      return fmt::format(R"(<span class="key" style="background:{};color:{}">{}</span> {})",
                         colors.fill, colors.line, badge, nameOf(placement));
    };
    html_ += fmt::format("<p class=\"note\">{} {}. {}</p>\n<div class=\"graph\">{}</div>\n",
                         key(Placement::Static, "S"), key(Placement::Dynamic, "D"),
                         Message("The number is the cluster's. Constants are not drawn.").text(),
                         svgOf(analysis, picture));
    return {};
  }

  void writeTunings(const std::vector<Tuning>& tunings) {
    if (tunings.empty()) return;
    heading("Tuning");
    html_ += htmlTable(tuningTable(tunings), SIZE_MAX);
    paragraph(kKernelsOnly, "note");
    for (const Tuning& tuning : tunings) {
      code({}, tuning.workload.text());
      paragraph({"{}.", searchSummary(tuning)}, "note");
      html_ += htmlTable(finalistTable(tuning));
      for (const Comparison& each : tuning.comparisons()) {
        if (!each.overStandard) continue;
        const std::string& device = each.standard.device;
        html_ += "<div class=\"scroll\">" +
                 svgOf({drawSearch(tuning, device), drawSamples(tuning, device)}) + "</div>\n";
      }
    }
  }

  void writeTrials(const std::vector<Trial>& trials) {
    heading("Trials");
    if (trials.empty()) return paragraph("No kernel has been run yet.");
    // Each workload gets a table of its own, since times of different ones do not compare.
    for (auto first = trials.begin(); first != trials.end();) {
      const auto last = std::find_if(first, trials.end(), [&](const Trial& trial) {
        return trial.workload != first->workload;
      });
      Table table = trialTable({first, last});
      table.columns.erase(table.columns.begin());
      for (Table::Row& row : table.rows) row.cells.erase(row.cells.begin());
      code({}, first->workload.text());
      html_ += htmlTable(table, table.rows.size());
      first = last;
    }
    paragraph(
        "Each result was checked against a plain reference before it was timed. A time belongs to "
        "the "
        "device that it was measured on: a CPU time says nothing of NPU time, nor of NPU ranking.",
        "note");
    html_ += htmlTable(provenanceTable(trials));
  }

  std::stop_token stop_;
  std::string html_;
};

}  // namespace

Result<std::string> htmlReport(const ReportContent& content, const std::stop_token& stop) {
  return Page(stop).write(content);
}

}  // namespace tilescope
