#include "report/report_parts.h"

#include "base/version.h"
#include "draw/svg.h"
#include "report/run_tables.h"

namespace tilescope {

Status addGraph(Document& document, const Message& caption, const ReportContent& content,
                const std::stop_token& stop) {
  if (!content.drawsGraph) return {};
  const Analysis& analysis = *content.analysis;
  const Picture picture =
      TS_TRY(drawNodes(analysis, nodesOnDataPaths(analysis.graph()), Grouping::Scope, stop));
  document.addFigure({"{}. S is static and D is dynamic, with the cluster's number. Constants and "
                      "shape arithmetic are not drawn.",
                      caption},
                     svgOf(analysis, picture, Colouring(analysis, ColourBy::Cluster)));
  return {};
}

void addProvenance(Document& document, const std::vector<Trial>& trials) {
  document.add(Document::Block::Kind::Heading, "Provenance and method");
  document.add(Document::Block::Kind::Paragraph, {"A report by Tilescope {}.", kVersion});
  if (trials.empty()) return;
  document.add("The devices", provenanceTable(trials));
  document.add(
      Document::Block::Kind::Note,
      "Each result was checked before it was timed. Finalists were measured afresh, in turn "
      "with the default. Intervals are of 95%, and overlapping ones are a tie. A time belongs "
      "to the device that it was measured on: a CPU or GPU time says nothing of NPU time, nor "
      "of NPU ranking.");
}

}  // namespace tilescope
