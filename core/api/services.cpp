#include "api/services.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "measure/trial_runner.h"

namespace tilescope::api {

struct Services::Parts {
  Parts(OperatorSet builtin, ServiceOptions given)
      : options(std::move(given)),
        kernels(std::move(builtin)),
        devices(options.workerCommand.empty() ? localWorkerCommand() : options.workerCommand,
                std::chrono::milliseconds(std::llround(options.timeoutSeconds * 1000)),
                options.log),
        runner(kernels, devices,
               options.database.empty() ? Store::defaultPath() : options.database) {}

  ServiceOptions options;
  KernelRegistry kernels;
  DevicePool devices;
  TrialRunner runner;
};

Services::Services(OperatorSet builtin, const ServiceOptions& options)
    : parts_(std::make_unique<Parts>(std::move(builtin), options)) {}

Services::~Services() = default;

const OperatorSet& Services::operators() const { return parts_->kernels.operators(); }

const std::filesystem::path& Services::database() const { return parts_->runner.database(); }

const ServiceOptions& Services::options() const { return parts_->options; }

Result<Operator> Services::addKernel(const std::filesystem::path& manifest) {
  return parts_->kernels.add(manifest);
}

std::vector<std::filesystem::path> Services::untrusted(
    std::vector<std::filesystem::path> manifests) const {
  return parts_->kernels.untrusted(std::move(manifests));
}

DevicePool& Services::devices() { return parts_->devices; }

TrialRunner& Services::runner() { return parts_->runner; }

bool isManifest(const std::filesystem::path& path) {
  return lowerCase(path.string()).ends_with(".toml");
}

std::string jsonOf(const Error& error) {
  return prettyJson({{"error", nameOf(error.code)}, {"message", error.message.text()}});
}

std::string jsonOfText(const std::string& text) { return prettyJson({{"text", text}}); }

}  // namespace tilescope::api
