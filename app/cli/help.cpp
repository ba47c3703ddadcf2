#include "cli/help.h"

#include <set>

#include <fmt/format.h>

#include "base/text.h"
#include "base/version.h"

namespace tilescope {
namespace {

const std::vector<std::string> kExamples = {
    "inspect recommender.onnx --shapes --dim batch=8",
    "diff recommender.onnx --after-dim batch=8 --after-dim history=50",
    "extract recommender.onnx items/pool --radius 1 -o around.svg",
    "stages dumps",
    "gears requests.csv --budget 4 --model recommender.onnx",
    "partition recommender.onnx --static-ops-lower-limit 6",
    "partition recommender.onnx --dim batch=8 --dim history=50 --min-static-share 0.9",
    "explain recommender.onnx",
    "explain recommender.onnx user/pool",
    "sweep recommender.onnx --also batch=8",
    "fix speech.onnx --dim tokens=24 --output static",
    "fix speech.onnx --dim tokens=24 --value pace=1 --cap expand/frames=256 --no-verify -o c.onnx",
    "time speech.onnx --dim tokens=24 --seconds 0.2",
    "tile mean --shape 4096,768 --dtype float16 --soc Ascend910B1",
    "tile matmul --m 512 --n 768 --k 256 --dtype float16",
    "tile recommender.onnx --node items/split -o tiling.h",
    "run bincount --shape 100000 --bins 256 --knob schedule=global",
    "run recommender.onnx --node items/pool --device ascend_emu --session work.json",
    "workloads recommender.onnx",
    "devices --self-test",
    "new-kernel my_norm",
    "socs",
    "tune split --shape 256,1024 --axis 1 --sizes 256,768 --trials 10",
    "tune recommender.onnx --top 1 --trials 10 -o report.html",
    "replay recommender.session.json --no-measure --junit checks.xml",
    "report recommender.session.json -o report.md",
    "report recommender.onnx --dim batch=8 --against recommender.session.json -o changes.html",
    "profile made_up_profile.csv --graph recommender.onnx",
    "estimate mean --shape 4096,768 --profile op_summary.csv",
    "db list --limit 5",
    "completion bash",
    "man"};

std::string inRoff(std::string_view text) {
  std::string out = "\\&";
  for (const char c : text) out += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return out;
}

}  // namespace

std::vector<std::string> examplesOf(const std::string& command) {
  std::vector<std::string> examples;
  for (const std::string& example : kExamples) {
    if ((example + " ").starts_with(command + " ")) examples.push_back("tilescope " + example);
  }
  return examples;
}

std::string manualPage(const std::vector<Command>& commands) {
  std::string page = fmt::format(
      ".TH TILESCOPE 1 \"\" \"Tilescope {}\"\n.SH NAME\n"
      "tilescope \\- cut, tile and time models for Ascend NPUs\n"
      ".SH SYNOPSIS\n.B tilescope\n.I COMMAND\n[flags]\n.br\n.B tilescope\\-gui\n[FILE]\n"
      ".SH COMMANDS\nA flag is described under the first command that has it.\n",
      kVersion);
  std::set<std::string> described;
  for (const Command& command : commands) {
    const Syntax& syntax = command.syntax;
    page += fmt::format(".SS {}\n{}.\n", inRoff(syntax.name), inRoff(syntax.help));
    for (const Flag& flag : syntax.flags) {
      if (flag.isOperand())
        page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", inRoff(flag.name), inRoff(flag.help));
    }
    for (const Flag& flag : syntax.flags) {
      if (flag.isOperand() || !described.insert(flag.name + flag.help).second) continue;
      page +=
          fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", inRoff(flag.name),
                      flag.kind != Flag::Kind::Switch ? " \\fIVALUE\\fR" : "", inRoff(flag.help));
    }
    page += ".PP\n.EX\n";
    for (const std::string& example : examplesOf(syntax.name)) page += inRoff(example) + "\n";
    page += ".EE\n";
  }
  return page +
         ".SH EXIT STATUS\n0 on success, 1 if a check failed, 2 for bad input or usage, and 130 "
         "after Ctrl\\-C.\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n.TP\n"
         ".B TILESCOPE_PYTHON\nThe Python that has ONNX Runtime.\n.TP\n"
         ".B TILESCOPE_PLUGIN_PATH\nMore folders of device plug\\-ins.\n.TP\n.B TILESCOPE_SSH\n"
         "The command to use in place of ssh.\n.TP\n.B TILESCOPE_SRUN\n"
         "The command to use in place of srun, with your site's flags for an NPU.\n.SH FILES\n.TP\n"
         ".I ~/.local/share/tilescope/trials.db\nThe stored trials.\n";
}

std::string completionScript(const std::vector<Command>& commands, const std::string& shell) {
  std::vector<std::string> names, socs, ops;
  for (const Soc& soc : knownSocs()) socs.push_back(soc.name);
  for (const Operator& op : commands.front().syntax.operators.all()) ops.push_back(op.name);
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.syntax.name);
    std::vector<std::string> flags = {"--help"};
    for (const Flag& flag : command.syntax.flags) {
      if (!flag.isOperand()) flags.push_back(flag.name);
    }
    cases += fmt::format("    {}:*:-*) words='{}' ;;\n", command.syntax.name, join(flags, " "));
  }
  const std::string start = shell == "zsh" ? "autoload -U bashcompinit && bashcompinit\n" : "";
  return start + fmt::format(R"sh(_tilescope() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD-1]}}:$word in
{}    *:--soc:*) words='{}' ;;
    *:--device:*) words='cpu ascend ascend_emu cuda' ;;
    *:--dtype:*) words='float32 float16 bfloat16 int8 uint8 int32 int64' ;;
    *:--strategy:*) words='guided random exhaustive' ;;
    *:--distribution:*) words='uniform zipf constant sorted' ;;
    db:db:*) words='list merge check prune' ;;
    tile:tile:* | run:run:* | tune:tune:*) words='{}' ;;
  esac
  ((COMP_CWORD > 1)) || words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _tilescope tilescope
)sh",
                             cases, join(socs, " "), join(ops, " "), join(names, " "));
}

}  // namespace tilescope
