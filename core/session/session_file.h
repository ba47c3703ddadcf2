#pragma once

// The JSON of a session file. Every released version must stay readable.

#include <nlohmann/json.hpp>

#include "session/session.h"

namespace tilescope {

struct SessionRecord {
  std::string graphPath;  ///< Relative to the file; empty for none.
  std::string graphHash;
  std::string partitionDigest;
  Settings settings;
  std::string soc;
  std::optional<SessionFix> fix;
  std::vector<SessionRun> runs;
  std::vector<SessionTuning> tunings;
  std::vector<SessionTiming> timings;
  std::vector<std::filesystem::path> kernels;
  SessionViews views;
  /// Top-level entries that no release reads, such as a user's comment. Saving keeps them.
  Json otherEntries = Json::object();
  /// One for each key that is not read, at any level.
  std::vector<Message> warnings;
};

/// What the paths in a session file are relative to.
std::filesystem::path folderOf(const std::filesystem::path& file);

/// The session that the record of `file` describes, with its graph not yet opened.
Session sessionFrom(const SessionRecord& record, const std::filesystem::path& file);

/// Whether the file starts as JSON does, which no graph format does.
bool isSessionFile(const std::filesystem::path& path);

/// In a record, the paths of platform files, inputs and manifests are absolute.
Result<SessionRecord> readSessionFile(const std::filesystem::path& path);
/// Nothing if the file is absent or empty, so that a session can start there.
Result<std::optional<SessionRecord>> readSessionIfAny(const std::filesystem::path& path);
Status writeSessionFile(const std::filesystem::path& path, SessionRecord record);

}  // namespace tilescope
