#include "cli/cli.h"

#include <algorithm>

#include "base/text.h"
#include "cli/parser.h"

namespace tilescope {
namespace {

/// A kernel's arguments are flags, so its manifest is read before the other words are parsed.
Result<OperatorSet> addKernelsIn(const std::vector<std::string>& words,
                                 const OperatorSet& builtin) {
  constexpr std::string_view kFlag = "--kernel=";
  api::Services reader(builtin);
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i].starts_with(kFlag)) {
      TS_TRY(reader.addKernel(words[i].substr(kFlag.size())));
    } else if (words[i - 1] == "--kernel" || (i == 1 && api::isManifest(words[i]))) {
      TS_TRY(reader.addKernel(words[i]));
    }
  }
  return reader.operators();
}

Result<Exit> parseAndRun(const std::vector<std::string>& words, const OperatorSet& builtin,
                         CommonOptions& common, Terminal& terminal, const std::stop_token& stop) {
  const OperatorSet operators = TS_TRY(addKernelsIn(words, builtin));
  const std::vector<Command> commands = makeCommands(operators, common);
  const Parsed parsed = TS_TRY(parseCommandLine(words, commands, common));
  if (words.empty()) {
    terminal.log(parsed.help);
    return Exit::BadInput;
  }
  if (parsed.command == nullptr) {
    terminal.write(parsed.help);
    return Exit::Success;
  }

  common.services.log = [&terminal](std::string_view text) { terminal.log(text); };
  api::Services services(operators, common.services);
  const api::Monitor monitor{
      .warn = [&terminal](const Message& warning) { terminal.warn(warning); },
      .progress = std::bind_front(&Terminal::progress, &terminal),
      .stop = stop};
  return parsed.command->run({services, monitor, terminal, common.printsJson});
}

}  // namespace

int runCli(const std::vector<std::string>& words, const OperatorSet& operators, std::ostream& out,
           std::ostream& err, const std::stop_token& stop) {
  spellFieldsAsFlags();
  Terminal terminal(out, err);
  // Looked for at once, so that a command line that does not parse gets its error as JSON too.
  CommonOptions common{.printsJson = std::ranges::count(words, "--json") > 0};
  Result<Exit> exit = parseAndRun(words, operators, common, terminal, stop);
  if (exit && !out.flush()) exit = fail(Errc::UnwritableFile, "cannot write to standard output");
  if (exit) return static_cast<int>(*exit);

  if (stop.stop_requested())
    exit = fail(Errc::Cancelled, "stopped; the trials that ended are stored");
  const Error error{exit.error().code, withTypingHint(exit.error())};
  if (common.printsJson) terminal.write(api::jsonOf(error));
  terminal.warn(error.message);
  return static_cast<int>(stop.stop_requested() ? Exit::Interrupted : Exit::BadInput);
}

}  // namespace tilescope
