// Takes each flag, barrier and queue call out of our own Ascend C kernels, one at a time.

#include <fmt/format.h>

#include <regex>

#include "ascend_emu/emulator.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "run/runner.h"
#include "support/devices.h"
#include "support/random_workloads.h"
#include "support/support.h"

namespace tilescope {
namespace {

// The environment says which call to leave out, so that one compile serves them all.
constexpr const char* kMutantHead = R"(
#include "kernel_operator.h"
extern "C" char* getenv(const char*);
extern "C" int atoi(const char*);
static const int skippedCall = atoi(getenv("SKIPPED_CALL"));
#define UNLESS(site, ...) (skippedCall == site ? decltype(__VA_ARGS__)() : __VA_ARGS__)
)";

/// Calls that other ordering makes needless, or that guard no memory. By program, and by their
/// line.
const std::multimap<std::string, std::string> kNeedlessCalls = {
    // Only the scalar unit has written these, and a flag to MTE3 follows that.
    {"bincount", "sums_ = handOver(sumQueue_, sums_);"},
    {"bincount", "count = handOver(skippedQueue_, count);"},
    // Only the scalar unit reads them, and it has a flag of its own.
    {"broadcast", "values = handOver(values_, values);"},
    // Each of these two stands in for the other, through the queues' own flags.
    {"broadcast", "order<HardEvent::S_V>(pipe_);"},
    {"broadcast", "order<HardEvent::S_MTE2>(pipe_);"},
    // It has no queues, and so never calls the helper that holds these.
    {"matmul", "queue.EnQue(tensor);"},
    {"matmul", "return queue.template DeQue<T>();"},
    // The vendor asks for it at the end of a kernel that has no TPipe.
    {"matmul", "PipeBarrier<PIPE_ALL>();"},
    // S_V comes first, and the queue's V_MTE2 passes it on.
    {"mean", "order<HardEvent::S_MTE2>(pipe_);"}};

struct Mutant {
  std::string source = kMutantHead;
  std::vector<std::string> sites;
};

/// The helpers `order` and `handOver` are taken away where they are used, and also call by call.
Mutant mutate(const std::string& source) {
  const std::regex call(R"((order|orderPipes|PipeBarrier|SetFlag|WaitFlag)<[\w:]+>\([\w +]*\))"
                        R"(|\w+\.(template )?(EnQue|DeQue|FreeTensor)(<\w+>)?\(\w*\))"
                        R"(|handOver\(\w+, (\w+)\))");
  Mutant mutant;
  if (source.find("#define TS_CUBE_CORE") != std::string::npos)
    mutant.source.insert(0, "#define TS_CUBE_CORE");
  for (const std::string_view view : splitAt(source, "\n")) {
    std::string line(view);
    if (std::smatch match; std::regex_search(line, match, call)) {
      const size_t site = mutant.sites.size();
      mutant.sites.push_back(line);
      line = match.prefix().str() +
             (match[5].matched
                  ? fmt::format("(skippedCall == {} ? {} : {})", site, match.str(5), match.str())
                  : fmt::format("UNLESS({}, {})", site, match.str())) +
             match.suffix().str();
    }
    mutant.source += line + "\n";
  }
  return mutant;
}

class Mutation : public testing::TestWithParam<std::string> {
 protected:
  const std::string op_ = GetParam().substr(0, GetParam().find('_'));
  const std::filesystem::path installed_ = programFolder().parent_path() / "lib/tilescope";
  TempFolder folder_;

  void build(const Mutant& mutant) const {
    std::filesystem::create_symlink(installed_ / "plugin_ascend_emu.so",
                                    folder_ / "plugin_ascend_emu.so");
    std::vector<std::string> command = emu::flagsFor(kArchitecture950, installed_ / "ascend_emu");
    command.insert(command.begin(), {"c++", "-shared", "-fPIC", "-DTS_AUTO_SYNC=0",
                                     folder_.write("k.cpp", mutant.source), "-o",
                                     folder_ / ("ascend_emu_" + GetParam() + ".so")});
    must(runTool(command, Deadline::after(std::chrono::minutes(5))));
  }

  /// What random workloads lack: a value that is in no bin, and many tiles of 8-byte runs.
  std::vector<WorkerRun> makeRareRequests() const {
    Soc soc = must(findSoc(kEmulatedSoc));
    soc.runsAscendC = true;
    Workload stray{"bincount", {2}, DataType::Int32, {{"bins", {4}}}};
    stray.inputs["array"] =
        inputFile(folder_, "array.npy", npyBytes("<i4", "(2,)", bytesIn<int32_t>({1, 9})));
    const Workload wide{"broadcast", {60, 1}, DataType::Int64, {{"to", {60, 40}}}};
    const Workload columns{"mean", {3, 64}, DataType::Float32, {{"axes", {0}}}};
    const Result<Tiling> tiling =
        GetParam() == "bincount" ? builtinOperators().tile(stray, soc, {})
        : GetParam() == "mean"
            ? builtinOperators().tile(columns, soc,
                                      must(parseConfig(std::vector<std::string>{
                                          "cores=1", "rows_per_tile=1", "cols_per_tile=3"})))
            : builtinOperators().tile(
                  wide, soc,
                  must(parseConfig(std::vector<std::string>{"cores=1", "rows_per_tile=4"})));
    return must(tiling).workload.op == GetParam() ? std::vector{requestFor("ascend_emu", *tiling)}
                                                  : std::vector<WorkerRun>();
  }

  /// Those whose first choice is this program.
  std::vector<WorkerRun> makeRequests() const {
    constexpr size_t kRequests = 120;
    RandomWorkloads random(7);
    std::vector<WorkerRun> requests = makeRareRequests();
    for (size_t tried = 0; requests.size() < kRequests && tried < 20 * kRequests; ++tried) {
      Soc soc = must(findSoc(tried % 2 == 0 ? kEmulatedSoc : kDefaultSoc));
      soc.runsAscendC = true;
      // With few cores, each goes round its loops more than once.
      soc.cube.cores = soc.cores = 1 + random.below(2);
      const Tiling tiling = random.tile(builtinOperators(), random.make(op_), soc);
      if (!tiling.plan || tiling.plan->launch.bytesMoved() > 1 << 20) continue;
      const Launch& launch = tiling.plan->launch;
      if (launch.unsupported.empty() && launch.programs.front() == GetParam())
        requests.push_back(requestFor("ascend_emu", tiling));
    }
    return requests;
  }

  /// What the emulator first says against the kernel; empty if nothing.
  std::string firstReport(const std::vector<WorkerRun>& requests, int64_t skipped) const {
    Runner runner(workerWith({"TILESCOPE_PLUGIN_PATH=" + folder_.path().string(),
                              "SKIPPED_CALL=" + std::to_string(skipped)}));
    for (const WorkerRun& request : requests) {
      std::string detail = must(runner.run(request)).front().outcome.detail;
      if (!detail.empty()) return detail;
    }
    return {};
  }
};

TEST_P(Mutation, EachCallThatIsTakenAwayIsReported) {
#ifdef TILESCOPE_SANITIZED
  GTEST_SKIP() << "the conformance suite covers the same code under the sanitizers";
#endif
  const Mutant mutant = mutate(contentOf(installed_ / ("ascend_" + GetParam() + ".asc")));
  build(mutant);
  const std::vector<WorkerRun> requests = makeRequests();
  ASSERT_EQ(firstReport(requests, -1), "");
  ASSERT_GT(mutant.sites.size(), 5);
  const bool usesFlags = std::ranges::any_of(mutant.sites, [](const std::string& line) {
    return line.find("order<") != std::string::npos;
  });
  for (int64_t site = 0; site < std::ssize(mutant.sites); ++site) {
    const std::string& line = mutant.sites[site];
    const auto isThis = [&](const auto& needless) {
      return needless.first == GetParam() && needless.second == line;
    };
    if ((!usesFlags && line.find("Flag<kEvent>(id)") != std::string::npos) ||
        std::ranges::any_of(kNeedlessCalls, isThis))
      continue;
    EXPECT_THAT(firstReport(requests, site),
                testing::ContainsRegex("missing flag|unmatched flag|queue misuse|warning"))
        << "call " << site << ": " << line;
  }
}

INSTANTIATE_TEST_SUITE_P(OurKernels, Mutation,
                         testing::Values("bincount", "bincount_simt", "broadcast", "matmul", "mean",
                                         "split"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace tilescope
