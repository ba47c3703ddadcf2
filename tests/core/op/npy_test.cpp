#include "op/npy.h"

#include "support/command.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

using enum DataType;

/// The elements, or the error.
std::string read(const std::string& bytes, DataType type, int64_t elements) {
  const TempFolder folder;
  HostTensor tensor({"x", type, elements});
  if (const Status status = readNpy(folder.write("x.npy", bytes), tensor); !status)
    return errorOf(status);
  std::ostringstream text;
  for (int64_t i = 0; i < elements; ++i) text << tensor.at(i) << ' ';
  return text.str();
}

TEST(Npy, ReadsWhatNumPySaves) {
  const std::vector<int64_t> numbers = {1, 2, 3, 4, 5, 6};
  EXPECT_EQ(read(npyBytes("<i8", "(2, 3)", bytesIn(numbers)), Int32, 6), "1 2 3 4 5 6 ");
  EXPECT_EQ(read(npyBytes("<i8", "(2, 3)", bytesIn(numbers), true), Int64, 6), "1 3 5 2 4 6 ");
  EXPECT_EQ(read(npyBytes(">i2", "(1,)", "\x01\x02"), Int16, 1), "258 ");
  EXPECT_EQ(read(npyBytes("<f8", "()", bytesIn(std::vector{0.1})), Float16, 1), "0.0999756 ");
  EXPECT_EQ(read(npyBytes("<V2", "(1,)", "\xc0\x3f"), BFloat16, 1), "1.5 ");
  EXPECT_EQ(read(npyBytes("|u1", "(0, 4)", ""), UInt8, 0), "");
}

TEST(Npy, NamesWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"1,2,3\n", "not a NumPy .npy file"},
      {"PK\x03\x04 and so on", "np.savez"},
      {npyBytes("<i4", "(1,)", "1234").substr(0, 40), "header is damaged"},
      {npyBytes("<i4", "(4000000000000,)", "1234"), "ends before its shape"},
      {npyBytes("|O", "(1,)", "12345678"), "not plain numbers"},
      {npyBytes("<i4", "(2,)", "12345678"), "it has 2 elements, but x has 1"},
      {npyBytes("<f8", "(1,)", bytesIn(std::vector{1.5})), "element 0 is not a value of int32"},
      {npyBytes("<i8", "(1,)", bytesIn(std::vector{int64_t{1} << 31})),
       "element 0 is not a value of int32"}};
  for (const auto& [bytes, cause] : cases) EXPECT_THAT(read(bytes, Int32, 1), HasSubstr(cause));
}

TEST(Npy, FeedsARunAndMovesWithItsSession) {
  const TempFolder folder;
  std::filesystem::create_directory(folder / "before");
  const std::vector<float> values = {1, NAN, INFINITY, 4, 5, 6};
  const std::string input =
      folder.write("before/a=b.npy", npyBytes("<f4", "(3, 2)", bytesIn(values)));
  const auto trial = command({"run", "mean", "--input", input, "--session",
                              folder / "before/s.json", "--db", folder / "t.db", "--json"})
                         .json()["trials"][0];
  EXPECT_EQ(trial["verdict"], "ok");
  EXPECT_EQ(trial["workload"]["shape"], nlohmann::json({3, 2}));

  std::filesystem::rename(folder / "before", folder / "after");
  const std::vector<std::string> replay = {"replay", folder / "after/s.json", "--db",
                                           folder / "t.db", kAnySlowdown};
  EXPECT_EQ(command(replay).status, 0);
  folder.write("after/a=b.npy", npyBytes("<f4", "(3, 2)", std::string(24, 'x')));
  EXPECT_THAT(command(replay).err, HasSubstr("a=b.npy has changed"));
}

TEST(Npy, IsSentOnceToAWorkerThatCannotSeeIt) {
  const TempFolder folder;
  Workload work{"mean", {300'000}};
  work.inputs["x"] =
      inputFile(folder, "x.npy", npyBytes("<f4", "(300000,)", bytesIn(std::vector(300'000, 2.0F))));
  // A relative path means nothing in the worker's own folder.
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  work.inputs["x"].path = "x.npy";
  std::vector<std::string> worker = workerWith({"XDG_CACHE_HOME=" + folder / "cache"});
  worker.insert(worker.begin() + 1, "--chdir=/");
  const WorkerRun request =
      requestFor("cpu", must(builtinOperators().tile(work, must(findSoc("host")), {})));
  EXPECT_EQ(must(Runner(worker).run(request)).front().outcome.verdict, Verdict::Ok);
  std::filesystem::remove("x.npy");
  EXPECT_EQ(must(Runner(worker).run(request)).front().outcome.verdict, Verdict::Ok);
  std::filesystem::current_path(before);
}

}  // namespace
}  // namespace tilescope
