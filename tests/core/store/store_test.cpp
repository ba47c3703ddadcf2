#include "store/store.h"

#include <thread>

#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// Its times are made up, for a device that does not exist.
Trial trialOf(const std::string& id, int64_t rows = 4) {
  return {.id = id,
          .time = "2026-01-31T12:00:00Z",
          .workload = {"mean", {rows, 50}, DataType::Float16, {{"axes", {1}}}},
          .soc = "host",
          .config = {{{"acc_type", "float32"}, {"cores", "2"}}},
          .device = "fixture",
          .outcome = {Verdict::Ok,
                      "",
                      {1.25, 0.1, 3},
                      "steady",
                      {"'); DROP TABLE trials;--", "d", "t", "k", "0.1.0"}}};
}

TEST(Store, GivesBackWhatItWasGiven) {
  const TempFolder folder;
  Trial failed = trialOf("b", 8);
  failed.outcome = {Verdict::Crashed, "killed"};
  for (const Trial& trial : {trialOf("a"), failed, trialOf("a")})
    must(must(Store::open(folder / "new/folder/t.db")).add({&trial, 1}));
  Store store = must(Store::open(folder / "new/folder/t.db"));
  EXPECT_THAT(must(store.trials({})), ElementsAre(failed, trialOf("a")));
  EXPECT_THAT(must(store.trials({.workload = trialOf("a").workload})), ElementsAre(trialOf("a")));
}

std::vector<std::vector<std::string>> selectCells(const std::string& path, const char* sql) {
  std::vector<std::vector<std::string>> rows;
  for (const Database::Row& row : must(must(Database::open(path)).query(sql)))
    rows.push_back(row.cells);
  return rows;
}

TEST(Store, OpensEveryReleasedVersion) {
  for (const std::string version : {"1", "2", "3", "4", "5"}) {
    const TempFolder folder;
    const std::string sql =
        contentOf(sourceFolder() / ("tests/fixtures/database_v" + version + ".sql"));
    must(must(Database::open(folder / "t.db")).execute(sql.c_str()));
    const std::string before = contentOf(folder / "t.db");
    EXPECT_GT(must(must(Store::open(folder / "other.db")).merge(folder / "t.db")), 0);
    EXPECT_EQ(contentOf(folder / "t.db"), before);
    for (const char* name : {"t.db", "other.db"}) {
      EXPECT_THAT(must(must(Store::open(folder / name)).modelRuns()),
                  testing::SizeIs(version < "4" ? 0 : 1));
      EXPECT_THAT(
          must(must(Store::open(folder / name)).trials({.workload = trialOf("a").workload})),
          ElementsAre(trialOf("a")));
    }
  }
}

TEST(Store, LeavesAFileThatItRefusesUntouched) {
  const std::pair<const char*, const char*> cases[] = {
      {"CREATE TABLE notes (text)", "not a Tilescope database"},
      {"PRAGMA application_id = 0x54494c45; PRAGMA user_version = 99", "version 99"},
      {nullptr, "not a database"}};
  for (const auto& [sql, cause] : cases) {
    const TempFolder folder;
    const std::string path = folder.write("t.db", sql == nullptr ? std::string(999, 'x') : "");
    if (sql != nullptr) must(must(Database::open(path)).execute(sql));
    const std::string before = contentOf(path);
    EXPECT_THAT(errorOf(Store::open(path)), testing::AllOf(HasSubstr(path), HasSubstr(cause)));
    EXPECT_EQ(contentOf(path), before);
  }
}

TEST(Store, RefusesADamagedFileAndLeavesItUntouched) {
  const TempFolder folder;
  std::vector<Trial> trials;
  for (int i = 0; i < 300; ++i) trials.push_back(trialOf(std::to_string(i), i));
  must(must(Store::open(folder / "sound.db")).add(trials));
  const std::string sound = contentOf(folder / "sound.db");
  for (const std::string& damaged :
       {sound.substr(0, sound.size() / 2),
        std::string(sound).replace(sound.size() - 8192, 4096, 4096, 'x')}) {
    const std::string path = folder.write("t.db", damaged);
    EXPECT_EQ(command({"db", "check", "--db", path}).status, 1);
    EXPECT_THAT(command({"run", "mean", "--shape", "4,4", "--db", path}).err, HasSubstr(path));
    EXPECT_EQ(command({"db", "prune", "--failed", "--db", path}).status, 2);
    EXPECT_EQ(command({"db", "merge", path, "--db", folder / "sound.db"}).status, 2);
    EXPECT_EQ(contentOf(path), damaged);
  }
  EXPECT_EQ(contentOf(folder / "sound.db"), sound);
}

TEST(Store, MergesPrunesAndShowsViews) {
  const TempFolder folder;
  std::vector trials = {trialOf("old"), trialOf("failed"), trialOf("new"), trialOf("screened"),
                        trialOf("early", 9)};
  trials[0].outcome.provenance.toolchain = "older";
  trials[1].outcome = {Verdict::Crashed};
  trials[3].phase = "screen";
  trials[3].outcome.samplesUs = {0.01};
  trials[4].time = "2025-12-31T23:59:59Z";
  must(must(Store::open(folder / "a.db")).add(trials));
  const auto db = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"db", "--json", "--db", folder / "t.db"});
    return command(words).json();
  };
  EXPECT_EQ(db({"merge", folder / "a.db"})["added"], 5);
  EXPECT_EQ(db({"merge", folder / "a.db", folder / "t.db"})["added"], 0);
  const auto rows = [&](const char* sql) { return selectCells(folder / "t.db", sql); };
  EXPECT_THAT(
      rows("SELECT uid, shape, median_us FROM best_results WHERE toolchain = 't' ORDER BY shape"),
      ElementsAre(ElementsAre("new", "[4,50]", "1.25"), ElementsAre("early", "[9,50]", "1.25")));
  EXPECT_THAT(rows("SELECT sum(time_us) FROM samples WHERE uid = 'new'"),
              ElementsAre(ElementsAre("4.35")));

  EXPECT_EQ(db({"prune"})["error"], "usage");
  EXPECT_EQ(db({"prune", "--before", "31.1.2026"})["error"], "usage");
  for (const char* rule : {"--stale", "--failed", "--before=2026-01-01"})
    EXPECT_EQ(db({"prune", rule})["deleted"], 1) << rule;
  EXPECT_THAT(rows("SELECT uid FROM results ORDER BY uid"),
              ElementsAre(ElementsAre("new"), ElementsAre("screened")));
  EXPECT_EQ(db({"check"})["count"], 2);
}

TEST(Store, NeitherAMergeNorOtherHardwareMakesATrialStale) {
  const TempFolder folder;
  const auto add = [&](const char* file, const char* id, const char* model, const char* toolchain) {
    Trial trial = trialOf(id);
    trial.outcome.provenance.model = model;
    trial.outcome.provenance.toolchain = toolchain;
    must(must(Store::open(folder / file)).add({&trial, 1}));
  };
  add("ours.db", "a", "EPYC", "GCC 12");
  add("ours.db", "b", "Xeon", "GCC 13");
  add("theirs.db", "replaced", "EPYC", "GCC 13");
  add("theirs.db", "c", "EPYC", "GCC 14");
  add("third.db", "d", "EPYC", "GCC 15");
  must(must(Store::open(folder / "theirs.db")).merge(folder / "third.db"));
  Store ours = must(Store::open(folder / "ours.db"));
  EXPECT_EQ(must(ours.merge(folder / "theirs.db")), 3);
  EXPECT_THAT(selectCells(folder / "ours.db", "SELECT uid FROM stale_trials"),
              ElementsAre(ElementsAre("replaced")));
}

TEST(Store, PrunesOnlyBeforeADayOfTheCalendar) {
  const TempFolder folder;
  Store store = must(Store::open(folder / "t.db"));
  for (const char* day : {"2026-19-39", "2026-02-29", "2026-00-01", "2026-1-001", "2026-01-31x"})
    EXPECT_THAT(errorOf(store.prune({.before = day})), HasSubstr("is not a day")) << day;
  EXPECT_EQ(must(store.prune({.before = "2028-02-29"})), 0);
}

TEST(Store, IsSharedFromTheFirstWriteOn) {
  const TempFolder folder;
  std::vector<std::jthread> writers;
  for (const std::string writer : {"a", "b", "c", "d"}) {
    writers.emplace_back([&folder, writer] {
      for (const char* suffix : {"1", "2", "3"}) {
        EXPECT_EQ(errorOf(Store::open(folder / "t.db").and_then([&](Store store) {
                    return store.add(std::vector{trialOf(writer + suffix)});
                  })),
                  "ok");
      }
    });
  }
  writers.clear();
  EXPECT_EQ(must(must(Store::open(folder / "t.db")).trials({})).size(), 12);
}

}  // namespace
}  // namespace tilescope
