#include "cli/command_table.h"

#include "cli/help.h"
#include "cli/results.h"
#include "flags/shared_flags.h"

namespace tilescope {
namespace {

template <typename Outcome>
Result<Exit> exitFor(const Outcome& outcome) {
  if constexpr (requires { outcome.passes; }) {
    if (!outcome.passes) return Exit::CheckFailed;
  }
  return Exit::Success;
}

Result<Exit> exitFor(const api::TileResult& result) {
  if (result.tiling && !result.tiling->plan) return Failure(result.tiling->plan.error());
  return result.hasBadLines ? Exit::BadInput : Exit::Success;
}

/// Flags make a request, the API answers it, and the answer is printed.
template <typename Request, typename Outcome>
Command makeCommand(const OperatorSet& operators,
                    Result<Outcome> (*answer)(api::Services&, const Request&,
                                              const api::Monitor&)) {
  const auto request = std::make_shared<Request>();
  const auto run = [request, answer](const Context& context) -> Result<Exit> {
    const Outcome outcome = TS_TRY(answer(context.services, *request, context.monitor));
    const Exit exit = TS_TRY(exitFor(outcome));
    if (!context.printsJson) {
      print(context.terminal, outcome);
      return exit;
    }
    if constexpr (requires { outcome.warnings; }) context.terminal.warn(outcome.warnings);
    context.terminal.write(api::jsonOf(outcome));
    return exit;
  };
  Command command{Syntax(operators), run};
  describe(command.syntax, *request);
  return command;
}

/// A command that prints what `compose` makes of all the commands.
Command makeHelpCommand(const OperatorSet& operators,
                        const std::function<std::string(const std::vector<Command>&)>& compose) {
  const auto run = [compose](const Context& context) -> Result<Exit> {
    CommonOptions unused;
    const std::string text = compose(makeCommands(context.services.operators(), unused));
    context.terminal.write(context.printsJson ? api::jsonOfText(text) : text);
    return Exit::Success;
  };
  return {Syntax(operators), run};
}

Command makeCompletionCommand(const OperatorSet& operators) {
  const auto shell = std::make_shared<std::string>();
  Command command = makeHelpCommand(operators, [shell](const std::vector<Command>& commands) {
    return completionScript(commands, *shell);
  });
  command.syntax.setCommand("completion", "Print the completion script for a shell");
  command.syntax.add("SHELL", *shell, "The shell to print it for")
      .oneOf({"bash", "zsh"})
      .required();
  return command;
}

void addCommonFlags(Syntax& syntax, CommonOptions& common) {
  syntax.startGroup({});
  syntax.add("--json", common.printsJson, "Print one JSON document");
  if (!syntax.has("--soc")) addSoc(syntax, common.unusedSoc);
  if (!syntax.has("--trust")) addTrust(syntax, common.unusedTrust);
  addServices(syntax, common.services, common.kernels);
}

}  // namespace

std::vector<Command> makeCommands(const OperatorSet& operators, CommonOptions& common) {
  std::vector<Command> commands;
  const auto add = [&](auto... answers) {
    (commands.push_back(makeCommand(operators, answers)), ...);
  };
  add(api::inspect, api::diff, api::extract, api::stages, api::gears);
  add(api::partition, api::explain, api::sweep, api::fix, api::time);
  add(api::tile, api::run, api::workloads, api::devices, api::newKernel, api::socs, api::tune);
  add(api::replay, api::report, api::profile, api::estimate, api::database);
  commands.push_back(makeCompletionCommand(operators));
  commands.push_back(makeHelpCommand(operators, manualPage));
  commands.back().syntax.setCommand("man", "Print the manual page");
  for (Command& command : commands) addCommonFlags(command.syntax, common);
  return commands;
}

}  // namespace tilescope
