#pragma once

#include <mutex>

#include "manifest/manifest.h"

namespace tilescope {

/// What a tiler decides, whether by expressions or by a command.
struct TilerAnswer {
  std::vector<RecordValue> members;
  std::vector<CoreBuffer> buffers;
  int64_t blocks = 0, threads = 1;
  Message blocksReason;
  std::vector<int64_t> workPerBlock;
  std::vector<Message> warnings;
};

/// A user's program that reads one JSON request and prints one answer. It is asked each thing once.
class TilerCommand {
 public:
  explicit TilerCommand(std::vector<std::string> words) : words_(std::move(words)) {}

  Result<TilerAnswer> ask(const Workload& work, const Soc& soc, const Config& config,
                          const Scope& scope) const;

 private:
  Result<TilerAnswer> run(const std::string& request) const;

  std::vector<std::string> words_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Result<TilerAnswer>> answers_;
};

}  // namespace tilescope
