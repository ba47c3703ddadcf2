#include "store/store.h"

#include <thread>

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
    must(must(Store::open(folder / "new/folder/t.db")).add(trial));
  Store store = must(Store::open(folder / "new/folder/t.db"));
  EXPECT_THAT(must(store.trials(std::nullopt, 9)), ElementsAre(failed, trialOf("a")));
  EXPECT_THAT(must(store.trials(trialOf("a").workload, 9)), ElementsAre(trialOf("a")));
}

TEST(Store, OpensEveryReleasedVersion) {
  const TempFolder folder;
  must(must(Database::open(folder / "t.db"))
           .execute(contentOf(sourceFolder() / "tests/fixtures/database_v1.sql").c_str()));
  EXPECT_THAT(must(must(Store::open(folder / "t.db")).trials(trialOf("a").workload, 9)),
              ElementsAre(trialOf("a")));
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

TEST(Store, IsSharedFromTheFirstWriteOn) {
  const TempFolder folder;
  std::vector<std::jthread> writers;
  for (const std::string writer : {"a", "b", "c", "d"}) {
    writers.emplace_back([&folder, writer] {
      for (const char* suffix : {"1", "2", "3"}) {
        EXPECT_EQ(errorOf(Store::open(folder / "t.db").and_then([&](Store store) {
                    return store.add(trialOf(writer + suffix));
                  })),
                  "ok");
      }
    });
  }
  writers.clear();
  EXPECT_EQ(must(must(Store::open(folder / "t.db")).trials(std::nullopt, 99)).size(), 12);
}

}  // namespace
}  // namespace tilescope
