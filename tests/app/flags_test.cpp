// The two directions of a command's flags, and what a front end may see of the core.

#include "cli/help.h"
#include "cli/parser.h"
#include "flags/command_line.h"
#include "support/command.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// The value of every flag of the command that `line` names.
std::map<std::string, Flag::Words> fieldsAfter(const std::string& line,
                                               std::string* written = nullptr) {
  const api::Services services(builtinOperators());
  CommonOptions common, untouched;
  const std::vector<Command> commands = makeCommands(services.operators(), common);
  const std::vector<Command> defaults = makeCommands(services.operators(), untouched);
  const std::vector<std::string> words = must(shellWords(line));
  const Command* command =
      must(parseCommandLine({words.begin() + 1, words.end()}, commands, common)).command;
  std::map<std::string, Flag::Words> fields;
  for (const Flag& flag : command->syntax.flags) fields[flag.name] = flag.write();
  Syntax given = command->syntax;
  if (written != nullptr)
    *written = formatCommandLine(given, defaults[command - commands.data()].syntax, services);
  return fields;
}

TEST(Flags, ARequestThatIsWrittenReadsBackTheSame) {
  std::vector<std::string> lines = {
      "tilescope partition 'a b.onnx' --static-ops-lower-limit=-1 --train=false --tiling-sink-ops "
      "'' --force-dynamic=-x --engine 'it is=host' --input-shape 'x:1,-1;y:1~8'",
      "tilescope explain --without node:a -- m.onnx -odd",
      "tilescope tune m.onnx --also b=1,s=2~4 --try cores=1,2 --shard 2/3 --device ssh://h/cpu "
      "--device cpu --seconds 0.5 --fresh"};
  const OperatorSet operators = builtinOperators();
  CommonOptions common;
  for (const Command& command : makeCommands(operators, common)) {
    std::ranges::move(examplesOf(command.syntax.name), std::back_inserter(lines));
  }
  for (const std::string& line : lines) {
    std::string written;
    const auto fields = fieldsAfter(line, &written);
    EXPECT_EQ(fieldsAfter(written), fields) << line << "\n" << written;
  }
}

TEST(Flags, OnlyWhatDiffersFromTheDefaultsIsWritten) {
  const api::Services services(builtinOperators());
  EXPECT_EQ(commandLineOf(api::SweepRequest{.source = {"m.onnx"}, .costs = {.dynamicNodeUs = 5}},
                          services),
            "tilescope sweep m.onnx --dynamic-node-us 5");
}

TEST(Flags, DiffTakesSettingsForEitherSide) {
  const auto changes = [](const char* flag) {
    return command({"diff", example("recommender.onnx"), flag, "2", "--json"}).json();
  };
  EXPECT_THAT(changes("--after-static-ops-lower-limit")["turned_static"], Not(IsEmpty()));
  EXPECT_EQ(changes("--before-static-ops-lower-limit")["turned_dynamic"],
            changes("--after-static-ops-lower-limit")["turned_static"]);
}

TEST(FrontEnds, SeeTheApiAndNoneOfTheWork) {
  const TempFolder folder;
  const auto isVisible = [&](const std::string& header) {
    const std::string root = programFolder() / "../include/front_end";
    return shell(folder, "echo '#include \"" + header + "\"' | c++ -std=c++20 -M -x c++ -I " +
                             shellWord(root) + " - >/dev/null")
        .has_value();
  };
  EXPECT_TRUE(isVisible("api/tune.h"));
  for (const char* header : {"api/internal/sources.h", "analysis/explain.h", "base/files.h",
                             "export/export.h", "import/import.h", "measure/tuner.h",
                             "run/runner.h", "session/opening.h", "store/store.h"}) {
    EXPECT_FALSE(isVisible(header)) << header;
  }
}

}  // namespace
}  // namespace tilescope
