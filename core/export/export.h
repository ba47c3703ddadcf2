#pragma once

// Files that are written from a session. The name's extension chooses the format. Callers check the
// path with InputFiles before they start any work.

#include "measure/trial_runner.h"
#include "report/reports.h"
#include "session/replay_outcome.h"
#include "tune/thresholds.h"

namespace tilescope {

inline const std::vector<std::string> kReportFormats = {".html", ".htm", ".pdf",
                                                        ".md",   ".csv", ".json"};
inline const std::vector<std::string> kCodeFormats = {".json", ".h", ".hpp", ".cpp"};

inline const std::vector<std::string> kPartitionFormats = {".txt", ".dot", ".svg", ".json"};
inline const std::vector<std::string> kNodeFormats = {".dot", ".svg", ".json"};
inline const std::vector<std::string> kTilingFormats = {".json", ".h",   ".hpp",
                                                        ".cpp",  ".bin", ".svg"};

/// Returns the extension, if it is one of `formats`.
Result<std::string> checkFormat(const std::filesystem::path& path,
                                const std::vector<std::string>& formats);

/// Fails if a program is missing that a report in this format needs.
Status checkReportTools(const std::filesystem::path& path, bool hasGraph);

/// In one of kReportFormats. It lists the session's trials, and the stored ones of its workloads.
Status exportReport(TrialRunner& runner, const Session& session, const ReportExtras& extras,
                    const std::filesystem::path& path, const std::stop_token& stop = {});

Status exportComparison(const Session& before, const Session& after,
                        const std::filesystem::path& path, const std::stop_token& stop = {});

/// `.txt` (a GE dump with frames), `.dot`, `.svg` or `.json`.
Status exportPartition(const Session& session, const std::filesystem::path& path,
                       const std::stop_token& stop = {});

/// `.dot`, `.svg` or `.json`.
Status exportNodes(const Session& session, const std::vector<NodeId>& nodes,
                   const std::filesystem::path& path, const std::stop_token& stop = {});

/// `.svg`: the graph, coloured by times that are given by node.
Status exportTimes(const Session& session, const std::vector<double>& timesUs,
                   const std::filesystem::path& path);

/// The record as `.bin`, `.json` or C++, or the drawings as `.svg`.
Status exportTiling(const OperatorSet& operators, const Tiling& tiling,
                    const std::filesystem::path& path);

/// `.json` or C++.
Status exportThresholds(const Thresholds& thresholds, const std::filesystem::path& path);

/// `.xml`.
Status exportJunit(const Replay& replay, const std::filesystem::path& path);

}  // namespace tilescope
