// The API that the window, the command line and replay call. Each command has a header with its
// request, its result and one function. A request's defaults stand in its declaration, and nowhere
// else. Nothing here prints.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>

#include "measure/spec.h"
#include "op/operator.h"
#include "run/sampling.h"

namespace tilescope {

class DevicePool;
class KernelRegistry;
class TrialRunner;

namespace api {

struct ServiceOptions {
  /// Empty for the user's default database.
  std::filesystem::path database;
  /// Empty for the worker that came with this program.
  std::vector<std::string> workerCommand;
  /// After this long a trial is given up.
  double timeoutSeconds = kDefaultTrialTimeout.count();
  /// Is given what workers print, such as a kernel's own output.
  std::function<void(std::string_view)> log;
};

/// What outlives a request: the kernels, the workers and the database. It may be used from several
/// threads.
class Services {
 public:
  explicit Services(OperatorSet builtin, const ServiceOptions& options = {});
  ~Services();

  /// The reference stays valid, and unchanged, when a kernel is added.
  const OperatorSet& operators() const;
  const std::filesystem::path& database() const;
  const ServiceOptions& options() const;

  /// Adds a user's kernel, or reads it again. Its code may run from then on, so this is for a file
  /// that the user has named or agreed to.
  Result<Operator> addKernel(const std::filesystem::path& manifest);
  /// Returns the manifests that have not been added.
  std::vector<std::filesystem::path> untrusted(std::vector<std::filesystem::path> manifests) const;

  // For the API's own functions. A front end cannot include the headers of these classes.
  DevicePool& devices();
  TrialRunner& runner();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// How a caller follows a request while it runs, and stops it.
struct Monitor {
  /// Is told what the user should know before long work starts. Other warnings are in the result.
  std::function<void(const Message&)> warn = [](const Message& /*warning*/) {};
  /// `share` runs from 0 to 1.
  std::function<void(double share, const Message& step)> progress = [](double /*share*/,
                                                                       const Message& /*step*/) {};
  /// Is told of a search after each of its trials.
  std::function<void(const Tuning&)> searched = [](const Tuning& /*soFar*/) {};
  /// Is told of each tuning as it ends, so that a stop loses none.
  std::function<void(const SessionTuning&)> tuned = [](const SessionTuning& /*done*/) {};
  std::stop_token stop;
};

/// Whether a word names a user's kernel, which is a TOML file.
bool isManifest(const std::filesystem::path& path);

/// The JSON that a command gives in place of its result.
std::string jsonOf(const Error& error);
/// The JSON of a command whose result is one text, such as a manual page.
std::string jsonOfText(const std::string& text);

}  // namespace api
}  // namespace tilescope
