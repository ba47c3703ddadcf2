#pragma once

// Files that are written from a session. The name's extension chooses the format, and no export
// overwrites the session's own files.

#include "session/replay.h"
#include "tune/thresholds.h"

namespace tilescope {

inline const std::vector<std::string> kReportFormats = {".html", ".htm", ".pdf",
                                                        ".md",   ".csv", ".json"};
inline const std::vector<std::string> kCodeFormats = {".json", ".h", ".hpp", ".cpp"};

/// Returns the extension, if it is one of `formats`.
Result<std::string> checkFormat(const std::filesystem::path& path,
                                const std::vector<std::string>& formats);

/// That, and that it is not one of the session's own files.
Result<std::string> checkTarget(const Session& session, const std::filesystem::path& path,
                                const std::vector<std::string>& formats);

/// In one of kReportFormats. It lists the session's trials, and the stored ones of its workloads.
Status exportReport(Workbench& workbench, const Session& session, const std::filesystem::path& path,
                    const std::stop_token& stop = {});

Status exportComparison(const Session& before, const Session& after,
                        const std::filesystem::path& path, const std::stop_token& stop = {});

/// `.txt` (a GE dump with frames), `.dot`, `.svg` or `.json`.
Status exportCut(const Session& session, const std::filesystem::path& path,
                 const std::stop_token& stop = {});

/// `.dot`, `.svg` or `.json`.
Status exportNodes(const Session& session, const std::vector<NodeId>& nodes,
                   const std::filesystem::path& path, const std::stop_token& stop = {});

/// `.svg`: the graph, coloured by times that are given by node.
Status exportTimes(const Session& session, const std::vector<double>& timesUs,
                   const std::filesystem::path& path);

/// The record as `.bin`, `.json` or C++, or the drawings as `.svg`.
Status exportTiling(const Session& session, const OperatorSet& operators, const Tiling& tiling,
                    const std::filesystem::path& path);

/// `.json` or C++.
Status exportThresholds(const Session& session, const Thresholds& thresholds,
                        const std::filesystem::path& path);

/// `.xml`.
Status exportJunit(const Replay& replay, const std::filesystem::path& path);

}  // namespace tilescope
