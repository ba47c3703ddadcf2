#include "gui/state/exporter.h"

#include "api/report.h"
#include "api/workspace.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"
#include "gui/state/tiling_controller.h"

namespace tilescope {

void Exporter::start(const std::filesystem::path& path,
                     const std::function<Status(api::Services&, const api::Monitor&)>& write) {
  if (jobs_.isBusy(Job::Export))
    return emit controller_.failed(tr("Another export is still being written."));
  std::set<std::filesystem::path> inputs = controller_.otherInputs();
  inputs.insert(controller_.session().file);
  const Status allowed = api::checkOutput(jobs_.services(), controller_.session(), inputs, path);
  if (!allowed) return controller_.report(allowed.error());
  jobs_.startAndDeliver(Job::Export, write, [this, path](const Status& written) {
    if (!written) return controller_.report(written.error());
    emit controller_.informed(tr("Wrote %1").arg(toQt(path.string())));
  });
}

void Exporter::writeReport(const std::filesystem::path& path) { writeComparison({}, path); }

void Exporter::writeComparison(const std::filesystem::path& earlier,
                               const std::filesystem::path& path) {
  controller_.protectInput(earlier);
  const api::ReportRequest request{.source = api::sourceOf(controller_.session()),
                                   .against = earlier,
                                   .output = path,
                                   .wantsTimeline = true};
  start(path, [request](api::Services& services, const api::Monitor& monitor) -> Status {
    TS_TRY(api::report(services, request, monitor));
    return {};
  });
}

void Exporter::writePartition(const std::filesystem::path& path) {
  start(path, [path, source = controller_.source()](api::Services&, const api::Monitor& monitor) {
    return api::writePartition(*source.opened, path, monitor.stop);
  });
}

void Exporter::writeTiling(const std::filesystem::path& path) {
  api::TileRequest request = controller_.tiling().request();
  request.output = path;
  start(path, [request](api::Services& services, const api::Monitor& monitor) -> Status {
    TS_TRY(api::tile(services, request, monitor));
    return {};
  });
}

void Exporter::writePicture(const std::filesystem::path& path,
                            const std::function<std::string(const std::string& format)>& render) {
  const Result<std::string> format = api::pictureFormatOf(path);
  if (!format) return controller_.report(format.error());
  start(path, [path, bytes = render(*format)](api::Services&, const api::Monitor&) {
    return api::writePicture(path, bytes);
  });
}

}  // namespace tilescope
