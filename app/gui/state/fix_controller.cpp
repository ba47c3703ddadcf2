#include "gui/state/fix_controller.h"

#include "api/preview.h"
#include "base/text.h"
#include "flags/command_line.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"
#include "gui/state/tiling_controller.h"

namespace tilescope {
namespace {

/// The flags that read and write what the form holds, in its order.
std::array<Flag*, 3> optionFlagsOf(Syntax& syntax, api::FixRequest& request) {
  describe(syntax, request);
  const auto named = [&](std::string_view name) {
    return &*std::ranges::find(syntax.flags, name, &Flag::name);
  };
  return {named("--value"), named("--split-at"), named("--cap")};
}

}  // namespace

FixController::FixController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs) {
  connect(&controller, &Controller::analysisChanged, this, [this] { useOptions(options_); });
  connect(&controller, &Controller::opened, this, [this] {
    const std::optional<SessionFix>& recorded = controller_.session().fix;
    options_ = recorded ? recorded->options : FixOptions();
  });
}

bool FixController::canFix() const {
  return controller_.analysis() != nullptr && controller_.analysis()->graph().isOnnx();
}

api::FixRequest FixController::request() const {
  const Session& session = controller_.session();
  return {.source = api::sourceOf({.file = session.file,
                                   .graphPath = session.graphPath,
                                   .graphHash = session.graphHash,
                                   .analysis = session.analysis,
                                   .soc = session.soc}),
          .options = options_,
          .soc = controller_.tiling().chosenAscendSoc()};
}

void FixController::useOptions(FixOptions options) {
  options_ = std::move(options);
  ++revision_;
  jobs_.cancel(Job::PlanFix);
  result_.reset();
  emit resultChanged();
  emit outdated();
}

void FixController::setOptions(const std::string& values, const std::string& splitAt,
                               const std::string& caps) {
  api::FixRequest typed;
  Syntax syntax(jobs_.services().operators());
  const std::array<Flag*, 3> flags = optionFlagsOf(syntax, typed);
  const std::array texts = {values, splitAt, caps};
  for (size_t i = 0; i < flags.size(); ++i) {
    for (const std::string_view entry : tilescope::splitAt(texts[i], ";")) {
      if (const Status read = entry.empty() ? Status() : flags[i]->read(std::string(entry)); !read)
        return controller_.report(read.error());
    }
  }
  if (typed.options == options_) return;
  controller_.remember(
      tr("rewrite"), [this, old = options_] { useOptions(old); },
      [this, now = typed.options] { useOptions(now); });
  useOptions(typed.options);
}

std::array<std::string, 3> FixController::optionTexts() const {
  api::FixRequest typed{.options = options_};
  Syntax syntax(jobs_.services().operators());
  std::array<std::string, 3> texts;
  std::ranges::transform(optionFlagsOf(syntax, typed), texts.begin(),
                         [](const Flag* flag) { return join(flag->write(), "; "); });
  return texts;
}

void FixController::plan() {
  if (!canFix() || result_ || jobs_.isBusy(Job::WriteFix)) return;
  controller_.setCommand(Tab::StaticModel, commandLineOf(request(), jobs_.services()));
  jobs_.ask(Job::PlanFix, api::fix, request(), [this](api::FixResult result) {
    result_ = std::move(result);
    emit resultChanged();
  });
}

void FixController::preview(size_t group) {
  const auto work = [asked = request(),
                     causes = controller_.explanation().groups[group].members.causes](
                        api::Services& services, const api::Monitor& monitor) {
    return api::previewRewrite(services, asked, causes, monitor);
  };
  jobs_.start(Job::PreviewFix, work,
              [this, revision = revision_](const api::RewritePreview& preview) {
                // It would undo whatever the user has set meanwhile.
                if (revision != revision_) return;
                controller_.edit([&](Settings& settings) {
                  settings = preview.settings;
                  return Status();
                });
                emit controller_.informed(toQt(preview.description));
              });
}

void FixController::write(const std::filesystem::path& folder) {
  api::FixRequest asked = request();
  asked.output = std::filesystem::absolute(folder);
  jobs_.cancel(Job::PlanFix);
  controller_.setCommand(Tab::StaticModel, commandLineOf(asked, jobs_.services()));
  jobs_.ask(Job::WriteFix, api::fix, asked,
            [this, folder, revision = revision_](api::FixResult result) {
              controller_.change([&](Session& session) { session.fix = result.record; });
              emit controller_.informed(tr("Wrote %1").arg(toQt(folder.string())));
              if (!result.passes) emit controller_.failed(toQt(result.verification.summary()));
              if (revision != revision_) return emit outdated();
              result_ = std::move(result);
              emit resultChanged();
            });
}

}  // namespace tilescope
