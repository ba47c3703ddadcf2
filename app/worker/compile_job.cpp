#include "worker/compile_job.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "base/files.h"
#include "base/hash.h"
#include "base/subprocess.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds kWatchInterval(50);

/// In the order of their names, which for dumps is the order in which they were written.
std::vector<fs::path> filesIn(const fs::path& folder, std::string_view extension) {
  std::set<fs::path> files;
  std::error_code changing;
  for (fs::recursive_directory_iterator at(folder, changing), end; at != end;
       at.increment(changing)) {
    if (at->path().extension() == extension) files.insert(at->path());
  }
  return {files.begin(), files.end()};
}

/// A hard link, since `atc` looks for weights beside the file that a symbolic one leads to.
Status bringFile(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to.parent_path(), error);
  fs::create_hard_link(fs::canonical(from, error), to, error);
  if (error) fs::copy_file(from, to, error);
  return error ? fail(Errc::UnwritableFile, "{}: {}", to.string(), error.message()) : Status();
}

class CompileJob {
 public:
  CompileJob(JobFolder folder, CompileRequest request)
      : folder_(std::move(folder)), request_(std::move(request)) {}

  void run() {
    std::stop_source abandoned;
    std::jthread watcher([&](const std::stop_token& done) { watch(done, abandoned); });
    const Result<CompileState> state = compile(abandoned.get_token());
    publish(state.value_or(
        CompileState{Verdict::Failed, {}, state ? "" : state.error().message.text()}));
    // A model is in the cache. For a failure, the watcher returns once the workers have read it.
    if (state && state->verdict == Verdict::Ok) watcher.request_stop();
    watcher.join();
  }

 private:
  void publish(const CompileState& state) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(hasEnded_, hasEnded_ || state.verdict))
      std::ignore = writeFile(folder_.state(), compactJson(state));
  }

  void watch(const std::stop_token& done, std::stop_source& abandoned) {
    const int lease = open(folder_.lease().c_str(), O_RDONLY | O_CLOEXEC);
    for (auto lastHeld = std::chrono::steady_clock::now(); !done.stop_requested();
         std::this_thread::sleep_for(kWatchInterval)) {
      const auto now = std::chrono::steady_clock::now();
      if (flock(lease, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        lastHeld = now;
        continue;
      }
      flock(lease, LOCK_UN);
      std::error_code absent;
      if (fs::exists(folder_.farewell(), absent) ||
          now - lastHeld >= Seconds(request_.graceSeconds))
        break;
    }
    abandoned.request_stop();
  }

  Result<CompileState> compile(const std::stop_token& stop) {
    // `atc` puts a suffix before the first ".om" of the output's whole path.
    const bool isMisread = fs::canonical(folder_.path).string().find(".om") != std::string::npos;
    const auto work = TS_TRY(ScratchFolder::make(isMisread ? "/tmp" : folder_.path));
    for (const auto& [name, file] : request_.files)
      TS_TRY(bringFile(file.path, work->path() / "in" / name));
    fs::create_directory(work->path() / "out");
    fs::create_directory(work->path() / "dumps");
    const Status ran = runAtc(work->path(), stop);
    CompileState state{.log = readTextFile(work->path() / "log").value_or("")};
    const std::vector<fs::path> models = filesIn(work->path() / "out", ".om");
    if (ran && models.size() == 1)
      return keep(std::move(state), models.front(), work->path() / "dumps");
    const bool hasExplained = state.log.find("ATC run failed") != std::string::npos;
    state.verdict = hasExplained || ran                 ? Verdict::Failed
                    : ran.error().code == Errc::Timeout ? Verdict::Timeout
                                                        : Verdict::Crashed;
    return state;
  }

  Status runAtc(const fs::path& work, const std::stop_token& stop) {
    fs::current_path(work);
    // The shell only sends the output to a file, where a child of `atc` cannot hold it open.
    std::vector<std::string> command = {"env",
                                        "-u",
                                        "NPU_COLLECT_PATH",
                                        "DUMP_GE_GRAPH=2",
                                        "DUMP_GRAPH_LEVEL=_DSP|Build",
                                        "DUMP_GRAPH_FORMAT=ge_proto",
                                        "DUMP_GRAPH_PATH=" + (work / "dumps").string(),
                                        "sh",
                                        "-c",
                                        R"(exec atc "$@" >log 2>&1)",
                                        "sh",
                                        "--framework=5",
                                        "--model=" + (work / "in" / kCompiledInputName).string(),
                                        "--output=" + (work / "out/model").string()};
    command.insert(command.end(), request_.flags.begin(), request_.flags.end());
    const std::jthread reporter([&](const std::stop_token& done) {
      for (size_t reported = 0; !done.stop_requested();
           std::this_thread::sleep_for(kWatchInterval)) {
        const std::vector<fs::path> dumps = filesIn(work / "dumps", ".txt");
        if (std::exchange(reported, dumps.size()) < dumps.size())
          publish({.stage = dumps.back().stem()});
      }
    });
    const auto limit =
        std::chrono::duration_cast<std::chrono::milliseconds>(Seconds(request_.timeoutSeconds));
    TS_TRY(runTool(command, Deadline::after(limit, stop)));
    return {};
  }

  Result<CompileState> keep(CompileState state, const fs::path& model,
                            const fs::path& dumps) const {
    const auto draft = TS_TRY(ScratchFolder::make(folder_.path));
    const auto add = [&](const fs::path& file) -> Result<UserFile> {
      TS_TRY(bringFile(file, draft->path() / file.filename()));
      const std::string hash = TS_TRY(hashFile(file));
      return UserFile{folder_.result() / file.filename(), hash};
    };
    state.verdict = Verdict::Ok;
    state.model = TS_TRY(add(model));
    for (const fs::path& dump : filesIn(dumps, ".txt")) {
      if (dump.stem().string().ends_with("_DSP")) state.dumps.push_back(TS_TRY(add(dump)));
    }
    TS_TRY(writeFile(draft->path() / folder_.state().filename(), compactJson(state)));
    fs::remove_all(folder_.result());
    fs::rename(draft->path(), folder_.result());
    return state;
  }

  JobFolder folder_;
  CompileRequest request_;
  std::mutex mutex_;
  bool hasEnded_ = false;
};

}  // namespace

int runCompileJob(const JobFolder& folder) {
  // `atc` may still add a file as it is being killed.
  const auto guardian =
      Guardian::start(R"(rm -rf -- "$1" || { sleep 2; rm -rf -- "$1"; })", folder.path);
  const Result<Json> request = readTextFile(folder.request()).and_then(parseJson);
  if (!guardian || !request) return 1;
  CompileJob(folder, *request).run();
  // A worker that has seen the verdict may be writing its farewell into the folder just now.
  constexpr int kMostRemovals = 5;
  std::error_code error;
  for (int removal = 0; removal == 0 || (error && removal < kMostRemovals); ++removal)
    fs::remove_all(folder.path, error);
  return 0;
}

}  // namespace tilescope
