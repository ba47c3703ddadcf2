// What programs and users may rely on from one release to the next.

#include "cli/command_table.h"
#include "session/opening.h"
#include "session/recording.h"
#include "session/session.h"
#include "store/store.h"
#include "support/command.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

void collectFields(const nlohmann::json& value, const std::string& path,
                   std::set<std::string>& fields) {
  if (value.is_array()) {
    for (const auto& item : value) collectFields(item, path + "[]", fields);
  } else if (value.is_object()) {
    for (const auto& [key, item] : value.items())
      collectFields(item, (path + ".").append(key), fields);
  } else if (!value.is_null()) {
    fields.insert(path + " " + value.type_name());
  }
}

/// In the record, a command is followed by the fields that it gave. Lines may only be added; with
/// TILESCOPE_RECORD_FIELDS=FILE, this writes what the commands give now.
TEST(Promises, EveryReleasedJsonFieldIsStillThere) {
  const TempFolder folder;
  copyExamples(folder);
  const std::string record = contentOf(sourceFolder() / "tests/fixtures/json_fields.txt");
  std::set<std::string> fields;
  std::string now;
  for (const std::string_view line : splitAt(trim(record), "\n")) {
    if (!line.starts_with("tilescope ")) {
      EXPECT_TRUE(fields.contains(std::string(line))) << line;
      continue;
    }
    fields.clear();
    collectFields(
        nlohmann::json::parse(must(shell(folder, fmt::format("({}) 2>/dev/null || true", line)))),
        "", fields);
    now.append(line).append("\n");
    for (const std::string& field : fields) now += field + "\n";
  }
  if (const char* file = std::getenv("TILESCOPE_RECORD_FIELDS")) must(writeFile(file, now));
}

std::filesystem::path releaseFixture(const std::string& name) {
  return sourceFolder() / "tests/fixtures/release_0.2.0" / name;
}

/// The file of that name of every release, one after another.
std::string releasedRecords(const std::string& name) {
  return contentOf(releaseFixture(name)) +
         contentOf(sourceFolder() / "tests/fixtures/release_0.3.0" / name);
}

/// Each line of the record is a command and its flags. One that takes a value ends in "=".
TEST(Promises, EveryReleasedFlagIsStillThere) {
  std::set<std::string> present;
  const OperatorSet operators = builtinOperators();
  CommonOptions common;
  for (const Command& command : makeCommands(operators, common)) {
    for (const Flag& flag : command.syntax.flags)
      present.insert(command.syntax.name + " " + flag.name +
                     (flag.kind != Flag::Kind::Switch ? "=" : ""));
  }
  const std::string record = releasedRecords("flags.txt");
  int64_t flags = 0;
  for (const std::string_view line : splitAt(trim(record), "\n")) {
    const auto words = splitAt(line, " ");
    for (const std::string_view flag : std::span(words).subspan(1)) {
      EXPECT_THAT(present, Contains(fmt::format("{} {}", words.front(), flag)));
      ++flags;
    }
  }
  EXPECT_GT(flags, 400);
}

TEST(Promises, EveryReleasedErrorCodeKeepsItsName) {
  const std::string record = releasedRecords("error_codes.txt");
  const auto names = splitAt(trim(record), "\n");
  EXPECT_GT(names.size(), 90);
  for (const std::string_view name : names) {
    const std::optional<Errc> code = parseErrc(name);
    EXPECT_EQ(code ? nameOf(*code) : "", name);
  }
}

TEST(Promises, AReleasedDatabaseOpensWhole) {
  const TempFolder folder;
  Database old = must(Database::open(folder / "t.db"));
  must(old.execute(contentOf(releaseFixture("trials.sql")).c_str()));
  const auto dump = [&] {
    return std::pair(must(old.query("SELECT * FROM results ORDER BY uid")),
                     must(old.query("SELECT * FROM samples ORDER BY uid, position")));
  };
  const auto before = dump();
  ASSERT_EQ(before.first.size(), 8);
  EXPECT_EQ(command({"db", "list", "--db", folder / "t.db", "--json"}).json()["trials"].size(), 8);
  EXPECT_EQ(dump(), before);
  EXPECT_EQ(
      command({"db", "prune", "--stale", "--db", folder / "t.db", "--json"}).json()["deleted"], 0);
}

TEST(Promises, AReleasedSessionAndManifestOpenWholeAndReplay) {
  const TempFolder folder;
  std::filesystem::copy(releaseFixture(""), folder.path(),
                        std::filesystem::copy_options::recursive);
  Session session = must(openSession(folder / "work.json"));
  EXPECT_THAT(session.notes, IsEmpty());
  must(saveSession(session, folder / "again.json"));
  EXPECT_EQ(nlohmann::json::parse(contentOf(folder / "again.json")),
            nlohmann::json::parse(contentOf(folder / "work.json")));
  EXPECT_THAT(
      must(shell(folder, std::string("tilescope replay work.json --trust ") + kAnySlowdown)),
      HasSubstr("passed 11 checks"));
}

TEST(Promises, APluginBuiltAgainstTheReleasedHeaderRuns) {
  const TempFolder folder;
  const std::string printed = must(shell(
      folder, fmt::format(R"(
      cc -shared -fPIC -I {} {} -o plugin_toy.so -ldl
      cp {} toy_mean.so
      TILESCOPE_PLUGIN_PATH=$PWD tilescope run mean --shape 40,50 --device toy --json)",
                          shellWord(releaseFixture("include").string()),
                          shellWord((sourceFolder() / "tests/plugins/outside/toy.c").string()),
                          shellWord((programFolder() / "../lib/tilescope/cpu_mean.so").string()))));
  EXPECT_THAT(printed, HasSubstr(R"("verdict": "ok")"));
}

TEST(Promises, EachLimitRefusesQuicklyAndInLittleMemory) {
  const TempFolder folder;
  must(shell(folder, R"sh(
      endless() { yes "$1" | tr -d '\n' | head -c 3000000; }
      { echo '{"format":'; endless '['; } >deep.json
      { echo 'graph {'; endless 'a {'; } >deep.txt
      { echo 'x ='; endless '['; } | tr -d '\n' | head -c 900000 >deep.toml
      endless '#' >long.toml
      truncate -s 300G huge.onnx
      for i in $(seq 40); do printf '#include "%s.h"\n' $((i + 1)) >$i.h; done
      for i in $(seq 20); do printf '#include "w%s.h"\n' $((i + 1)) $((i + 1)) >w$i.h; done
      endless ' ' | head -c 100000 >w21.h
      for source in 1.h w1.h; do printf 'name = "k"\nsources.cpp = "%s"' $source >$source.toml; done)sh"));
#ifdef TILESCOPE_SANITIZED
  // A sanitizer reserves terabytes of addresses, and is slow.
  const std::string caps = "ulimit -t 120; ";
#else
  const std::string caps = "ulimit -v 1500000 -t 10; ";
#endif
  for (const auto& [line, refusal] : std::map<std::string, std::string>{
           {"tilescope replay deep.json", "limit of 64"},
           {"tilescope inspect deep.txt", "limit"},
           {"tilescope inspect huge.onnx", "limit of 274877906944 bytes"},
           {"tilescope tile deep.toml", "nested"},
           {"tilescope tile long.toml", "limit of 1 MiB"},
           {"tilescope tile 1.h.toml", "limit of 32"},
           {"tilescope tile w1.h.toml", "limit of 8 MiB"},
           {"yes 1,2 | tilescope gears /dev/stdin", "limit of 256 MiB"},
           {"yes '#' | tilescope socs --soc /dev/stdin", "limit of 256 MiB"},
           {"yes {} | tilescope tile --requests -", "limit of 256 MiB"}}) {
    EXPECT_THAT(must(shell(folder, (caps + line).append(" || echo status $?"))),
                testing::AllOf(HasSubstr(refusal), HasSubstr("status 2\n")))
        << line;
  }
}

}  // namespace
}  // namespace tilescope
