#include "cli/cli.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/text.h"
#include "cli/parser.h"
#include "manifest/manifest.h"

namespace tilescope {
namespace {

bool isManifest(const std::string& word) { return lowerCase(word).ends_with(".toml"); }

/// A kernel's arguments are flags, so its manifest is read before the other words are parsed.
Result<OperatorSet> withKernelsIn(const std::vector<std::string>& words, OperatorSet operators) {
  constexpr std::string_view kFlag = "--kernel=";
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with(kFlag) && words[i - 1] != "--kernel" && (i > 1 || !isManifest(word)))
      continue;
    const std::string file = word.starts_with(kFlag) ? word.substr(kFlag.size()) : word;
    operators = TS_TRY(operators.with(makeOperator(TS_TRY(readManifest(file)))));
  }
  return operators;
}

/// Naming a manifest is consent to run its code.
Status addKernels(Arguments& arguments, Workbench& workbench) {
  for (const std::string& manifest : arguments.kernels) TS_TRY(workbench.addKernel(manifest));
  if (isManifest(arguments.target))
    arguments.target = TS_TRY(workbench.addKernel(arguments.target)).name;
  return {};
}

}  // namespace

int runCli(const std::vector<std::string>& words, const OperatorSet& operators, std::ostream& out,
           std::ostream& err, const std::stop_token& stop) {
  Arguments arguments;
  const Result<Parsed> parsed =
      withKernelsIn(words, operators).and_then([&](const OperatorSet& all) {
        return parseCommandLine(words, all, arguments);
      });
  if (parsed && parsed->command == nullptr) {
    (words.empty() ? err : out) << parsed->help;
    if (!out.flush()) err << "tilescope: cannot write to standard output\n";
    return static_cast<int>(words.empty() || !out ? Exit::BadInput : Exit::Success);
  }
  if (!parsed) arguments.json = std::ranges::count(words, "--json") > 0;

  Context context(arguments, operators, out, err, stop);
  Result<Exit> exit = parsed.and_then([&](const Parsed& chosen) {
    return addKernels(arguments, context.workbench).and_then([&] {
      return chosen.command(context);
    });
  });
  if (exit && !out.flush()) exit = fail(Errc::UnwritableFile, "cannot write to standard output");
  if (exit) return static_cast<int>(*exit);
  if (stop.stop_requested())
    exit = fail(Errc::Cancelled, "stopped; the trials that ended are stored");
  const Message message = withTypingHint(exit.error());
  context.print({{"error", nameOf(exit.error().code)}, {"message", message.text()}});
  context.warn(message);
  return static_cast<int>(stop.stop_requested() ? Exit::Interrupted : Exit::BadInput);
}

}  // namespace tilescope
