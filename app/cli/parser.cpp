// This is the only file that knows CLI11.

#include "cli/parser.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "base/version.h"
#include "cli/help.h"

namespace tilescope {
namespace {

/// The words that each flag was given.
using FlagValues = std::map<const Flag*, Flag::Words>;

CLI::Option* addOption(CLI::App& app, const Flag& flag, Flag::Words& values) {
  const std::string names = flag.shortName.empty() ? flag.name : flag.shortName + "," + flag.name;
  const auto keep = [&values](const auto& value) { values = {fmt::to_string(value)}; };
  switch (flag.kind) {
    case Flag::Kind::Switch:
      return app.add_flag_function(
          names, [keep](int64_t count) { keep(count > 0); }, flag.help);
    case Flag::Kind::Text: return app.add_option_function<std::string>(names, keep, flag.help);
    case Flag::Kind::Integer: return app.add_option_function<int64_t>(names, keep, flag.help);
    case Flag::Kind::Decimal: return app.add_option_function<double>(names, keep, flag.help);
    case Flag::Kind::List: break;
  }
  // With extra arguments, a flag would swallow a file name after it.
  return app.add_option(names, values, flag.help)->allow_extra_args(flag.isOperand());
}

void declareCommand(CLI::App& app, const Syntax& syntax, FlagValues& values) {
  CLI::App* sub = app.add_subcommand(syntax.name, syntax.help);
  sub->footer("Examples:\n  " + join(examplesOf(syntax.name), "\n  "));
  for (const Flag& flag : syntax.flags) {
    CLI::Option* option = addOption(*sub, flag, values[&flag])->required(flag.isRequired);
    if (!flag.group.empty()) option->group(flag.group);
    if (!flag.form.empty() && flag.kind != Flag::Kind::Switch) option->type_name(flag.form);
    if (flag.showsDefault) option->default_str(flag.write().front());
  }
}

Status checkFlagsDiffer(const Syntax& syntax) {
  std::set<std::string> names = {"--help"};
  for (const Flag& flag : syntax.flags) {
    if (names.insert(flag.name).second) continue;
    return fail(Errc::BadManifest,
                "{} is one of our flags; give the kernel's argument another name", flag.name);
  }
  return {};
}

const Command& chosenCommand(const CLI::App& app, const std::vector<Command>& commands) {
  const std::string& name = app.get_subcommands().front()->get_name();
  return *std::ranges::find_if(commands,
                               [&](const Command& command) { return command.syntax.name == name; });
}

Message describeMisuse(const CLI::App& app, const std::vector<Command>& commands,
                       const std::string& firstWord, const char* problem) {
  std::vector<std::string> names;
  if (app.get_subcommands().empty()) {
    if (firstWord.starts_with('-')) return {"{}; see --help", problem};
    for (const Command& command : commands) names.push_back(command.syntax.name);
    return {"there is no command '{}'{}", firstWord, suggestionFor(firstWord, names)};
  }
  const Syntax& syntax = chosenCommand(app, commands).syntax;
  for (const Flag& flag : syntax.flags) {
    if (!flag.isOperand()) names.push_back(flag.name);
  }
  for (const std::string& word : app.remaining(true)) {
    if (!word.starts_with("--")) continue;
    const std::string flag = word.substr(0, word.find('='));
    return {"{} has no flag {}{}", syntax.name, flag, suggestionFor(flag, names)};
  }
  return {"{}; see --help", problem};
}

}  // namespace

Result<Parsed> parseCommandLine(const std::vector<std::string>& words,
                                const std::vector<Command>& commands, CommonOptions& common) try {
  CLI::App app("Shows how Huawei's Graph Engine cuts a model, and tiles and times its kernels.",
               "tilescope");
  app.set_version_flag("--version", std::string("tilescope ") + kVersion);
  app.require_subcommand(1);
  app.add_flag("--json", common.printsJson, "Print one JSON document");
  app.footer("`tilescope COMMAND --help` has a command's flags, with examples.");
  FlagValues values;
  const auto isNamed = [&](const Command& command) {
    return !words.empty() && command.syntax.name == words.front();
  };
  const bool namesOne = std::ranges::any_of(commands, isNamed);
  for (const Command& command : commands) {
    TS_TRY(checkFlagsDiffer(command.syntax));
    // Declaring all of them takes longer than a small kernel's run.
    if (!namesOne || isNamed(command)) declareCommand(app, command.syntax, values);
  }
  if (words.empty()) return Parsed{.help = app.help()};

  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help, help);
    return Parsed{.help = help.str()};
  } catch (const CLI::ParseError& problem) {
    return fail(Errc::Usage, "{}", describeMisuse(app, commands, words.front(), problem.what()));
  }
  const Command& command = chosenCommand(app, commands);
  for (const Flag& flag : command.syntax.flags) {
    for (const std::string& word : values[&flag]) TS_TRY(flag.read(word));
  }
  return Parsed{&command};
} catch (const CLI::ConstructionError& problem) {
  return fail(Errc::BadManifest,
              "one of our flags has the name of a kernel's argument; rename it: {}",
              problem.what());
}

}  // namespace tilescope
