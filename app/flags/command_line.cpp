#include "flags/command_line.h"

#include <algorithm>

#include "base/text.h"
#include "flags/shared_flags.h"

namespace tilescope {
namespace {

std::string formatFlag(const Flag& flag, const std::string& value) {
  if (flag.kind == Flag::Kind::Switch && value == "true") return flag.name;
  const bool needsEquals = flag.kind == Flag::Kind::Switch || value.starts_with('-');
  return flag.name + (needsEquals ? "=" : " ") + (flag.writesShellCode ? value : shellWord(value));
}

}  // namespace

std::string formatCommandLine(Syntax& given, const Syntax& defaults,
                              const api::Services& services) {
  const size_t ownFlags = given.flags.size();
  api::ServiceOptions options = services.options();
  std::vector<std::filesystem::path> kernels;
  for (const Operator& op : services.operators().all()) {
    if (op.userKernel) kernels.push_back(op.manifest);
  }
  addServices(given, options, kernels);
  api::ServiceOptions usualOptions;
  std::vector<std::filesystem::path> noKernels;
  Syntax usualServices(services.operators());
  usualServices.usesDevices = given.usesDevices;
  addServices(usualServices, usualOptions, noKernels);

  std::vector<std::string> operands;
  std::vector<std::string> flags;
  bool hasDashedOperand = false;
  for (size_t i = 0; i < given.flags.size(); ++i) {
    const Flag& flag = given.flags[i];
    const Flag& usual = i < ownFlags ? defaults.flags[i] : usualServices.flags[i - ownFlags];
    const Flag::Words values = flag.write();
    if (!flag.isOperand() && values == usual.write()) continue;
    for (const std::string& value : values) {
      (flag.isOperand() ? operands : flags)
          .push_back(flag.isOperand() ? shellWord(value) : formatFlag(flag, value));
      hasDashedOperand |= flag.isOperand() && value.starts_with('-');
    }
  }
  // After "--", a word that starts with a dash is no flag.
  if (hasDashedOperand) flags.emplace_back("--");
  std::vector<std::string> words = {"tilescope", given.name};
  for (const auto* part :
       hasDashedOperand ? std::array{&flags, &operands} : std::array{&operands, &flags}) {
    words.insert(words.end(), part->begin(), part->end());
  }
  return join(words, " ");
}

}  // namespace tilescope
