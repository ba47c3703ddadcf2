#include "cli/context.h"

#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "export/export.h"
#include "report/table.h"
#include "session/input_files.h"
#include "session/opening.h"
#include "session/recording.h"
#include "session/session_file.h"

namespace tilescope {
namespace {

bool isTerminal(const std::ostream& stream) {
  const char* kind = std::getenv("TERM");
  if (kind != nullptr && kind == std::string_view("dumb")) return false;
  return (&stream == &std::cout && isatty(STDOUT_FILENO) != 0) ||
         (&stream == &std::cerr && isatty(STDERR_FILENO) != 0);
}

/// `style` is an ANSI code. As no-color.org has it, an empty NO_COLOR does not count.
std::string styled(const std::ostream& stream, const char* style, const std::string& text) {
  const char* noColour = std::getenv("NO_COLOR");
  if (!isTerminal(stream) || (noColour != nullptr && noColour[0] != '\0')) return text;
  return std::string("\033[") + style + "m" + text + "\033[0m";
}

Result<std::string> readTraits(const std::string& path) {
  const auto json = parseJson(TS_TRY(readTextFile(path)));
  const Status checked =
      json.and_then([](const Json& traits) { return TraitTable().extend(traits); });
  if (!checked) return failIn(path, checked.error());
  return compactJson(*json);
}

/// Every word of the command line that may name a file to read.
std::vector<std::filesystem::path> pathsToRead(const Arguments& args) {
  std::vector<std::filesystem::path> paths = {args.target,
                                              args.second,
                                              args.graph,
                                              args.geDump,
                                              args.requestsFile,
                                              args.gears.requests,
                                              args.soc,
                                              args.settings.traitsFile,
                                              args.settingsAfter.traitsFile};
  paths.insert(paths.end(), args.profiles.begin(), args.profiles.end());
  for (const std::string& input : args.workload.inputs) {
    paths.insert(paths.end(), {input, input.substr(input.find('=') + 1)});
  }
  return paths;
}

}  // namespace

Status applyFlags(const SettingFlags& flags, Settings& settings) {
  for (const std::string& dim : flags.dims) TS_TRY(settings.binding.addDim(dim));
  for (const std::string& shapes : flags.inputShapes)
    TS_TRY(settings.binding.addInputShapes(shapes));
  for (const auto& [name, value] : flags.options) settings.options[name] = value;
  Assumptions& assumptions = settings.assumptions;
  assumptions.forcedNodes.insert(flags.forcedNodes.begin(), flags.forcedNodes.end());
  assumptions.removedCauses.insert(flags.removedCauses.begin(), flags.removedCauses.end());
  for (const std::string& setting : flags.engines) {
    const size_t equals = setting.rfind('=');
    if (equals == std::string::npos)
      return fail(Errc::Usage, "write --engine NODE=ENGINE, not '{}'", setting);
    assumptions.engines[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  if (!flags.traitsFile.empty()) settings.traits = TS_TRY(readTraits(flags.traitsFile));
  settings.ignoreStoredShapes |= flags.ignoreStoredShapes;
  return {};
}

Status Context::checkOutputs(const std::vector<std::string>& formats) const {
  if (args.sessionFile.empty() && args.output.empty() && args.junit.empty()) return {};
  InputFiles inputs(workbench);
  const bool continuesSession =
      isSameFile(args.sessionFile, args.target) && isSessionFile(args.target);
  for (const std::filesystem::path& path : pathsToRead(args)) {
    if (!continuesSession || path != args.target) inputs.add(path);
  }
  if (!args.sessionFile.empty()) {
    TS_TRY(inputs.checkOutput(args.sessionFile));
    TS_TRY(readSessionIfAny(args.sessionFile));
    inputs.add(args.sessionFile);
  }
  const auto checkOutput = [&](const std::string& path,
                               const std::vector<std::string>& allowed) -> Status {
    if (path.empty()) return {};
    TS_TRY(inputs.checkOutput(path));
    TS_TRY(checkFormat(path, allowed));
    // Two outputs must not be one file either.
    inputs.add(path);
    return {};
  };
  TS_TRY(checkOutput(args.junit, {".xml"}));
  return checkOutput(args.output, formats);
}

Result<Session> Context::open(const std::string& path, const std::string& otherGraph) {
  const auto edit = [&](Settings& settings) { return applyFlags(args.settings, settings); };
  Session session =
      TS_TRY(args.sessionFile.empty() ? openSession(path, edit, otherGraph)
                                      : openForRecording(path, args.sessionFile, edit));
  warnOf(session.notes);
  if (const auto chip = findSoc(args.soc); chip && chip->kind == Soc::Kind::Ascend)
    session.soc = chip->address();
  for (const std::filesystem::path& manifest : workbench.untrusted(session.kernels)) {
    if (args.trustsKernels) TS_TRY(workbench.addKernel(manifest));
  }
  return session;
}

Result<Analysis> Context::analyse(const std::string& path) {
  return TS_TRY(open(path)).requireAnalysis();
}

Status Context::record(Session& session) const {
  session.addKernelsOf(workbench.operators());
  return args.sessionFile.empty() ? Status() : recordSession(session, args.sessionFile);
}

void Context::print(const Json& document) const {
  clearProgress();
  if (args.json) out_ << prettyJson(document);
}

void Context::printLine(const Json& document) const { out_ << compactJson(document) << '\n'; }

void Context::say(const Message& line) const {
  clearProgress();
  if (!args.json) out_ << plainLine(line.text()) << '\n';
}

void Context::show(const std::string& block) const {
  clearProgress();
  if (!args.json && !block.empty()) out_ << '\n' << block;
}

void Context::show(const Table& table) const {
  const std::string text = table.text();
  const size_t headerEnd = text.find('\n');
  if (!text.empty()) show(styled(out_, "1", text.substr(0, headerEnd)) + text.substr(headerEnd));
}

void Context::show(const std::vector<Message>& lines) const {
  std::string block;
  for (const Message& line : lines) block += plainLine(line.text()) + "\n";
  show(block);
}

void Context::write(const std::string& text) const {
  if (!args.json) out_ << text;
}

void Context::warn(const Message& line) const {
  clearProgress();
  err_ << styled(err_, "1;33", "tilescope:") << ' ' << plainLine(line.text()) << '\n';
}

void Context::warnOf(const std::vector<Message>& lines) const {
  for (const Message& line : lines) warn(line);
}

void Context::progress(double share, const Message& line) const {
  constexpr size_t kBarWidth = 20;
  if (!isTerminal(err_)) return;
  std::string bar(static_cast<size_t>(std::clamp(share, 0.0, 1.0) * kBarWidth), '#');
  bar.resize(kBarWidth, '-');
  // With wrapping off, so that a long line can be overwritten too.
  err_ << "\r\033[K\033[?7l[" << bar << "] " << plainLine(line.text()) << "\033[?7h" << std::flush;
  showsProgress_ = true;
}

void Context::clearProgress() const {
  if (std::exchange(showsProgress_, false)) err_ << "\r\033[K" << std::flush;
}

}  // namespace tilescope
