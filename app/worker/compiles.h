#pragma once

#include "worker/compile_job.h"

namespace tilescope {

/// A worker's side of its compile jobs. It waits for one at a time.
class Compiles {
 public:
  Compiles() = default;
  Compiles(const Compiles&) = delete;
  Compiles& operator=(const Compiles&) = delete;
  ~Compiles();

  /// Gives the cached result, or joins the job that makes it, or starts one. It never waits long.
  Result<CompileState> poll(CompileRequest request);
  void leave();

 private:
  Status join(const JobFolder& folder, CompileRequest request);
  Status startJob(const JobFolder& folder, CompileRequest request);

  JobFolder awaited_;
  int lease_ = -1;
  pid_t child_ = 0;
};

}  // namespace tilescope
