#include "api/choices.h"

#include "base/text.h"

namespace tilescope::api {

Source sourceOf(Session session) {
  Source source;
  if (session.analysis) {
    source.path = std::filesystem::absolute(session.graphPath);
    source.changes.values = session.analysis->settings();
  }
  source.opened = std::make_shared<const Session>(std::move(session));
  return source;
}

WorkloadChoice choiceOf(const Workload& work) {
  WorkloadChoice choice = parseWorkloadChoice(work.text()).value_or(WorkloadChoice{.op = work.op});
  choice.known = work;
  return choice;
}

Result<WorkloadChoice> parseWorkloadChoice(std::string_view text) {
  auto [op, arguments] = TS_TRY(parseWorkloadText(text));
  return WorkloadChoice{.op = std::move(op), .arguments = std::move(arguments)};
}

}  // namespace tilescope::api
