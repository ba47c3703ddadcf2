#pragma once

#include "api/choices.h"

namespace tilescope::api {

/// The SoC for a device that runs any, if neither the request nor a session file names one.
/// Planning is for a chip. Whatever compares a CPU's times is for that CPU itself.
inline constexpr std::string_view kSocForPlanning = kDefaultSoc;
inline constexpr std::string_view kSocForTiming = "host";

/// Fills in what a request leaves open about its workload and its target.
class SpecBuilder {
 public:
  /// Opens the choice's graph, if it has one, and adds its kernel, if it names a manifest.
  static Result<SpecBuilder> open(Services& services, WorkloadChoice choice, const Target& target,
                                  const Monitor& monitor,
                                  const std::filesystem::path& sessionFile = {});

  /// The session of the graph, or a new one.
  Session& session() { return session_; }
  /// The choice, with an operator's name in place of a manifest.
  const WorkloadChoice& choice() const { return choice_; }
  bool hasNode() const { return node_ != kNone; }

  /// With `analysis`, the node's workload is taken from that in place of the session's own.
  Result<Workload> workload(const Analysis* analysis = nullptr) const;
  Result<FreeWorkload> freeWorkload() const;

  /// Resolves the target's SoC, which becomes the session's. `usualSoc` is one of the two above.
  Result<Soc> resolveSoc(std::string_view usualSoc);
  /// The spec for a SoC that `resolveSoc` gave.
  RunSpec spec(const Soc& soc, Workload work = {}) const;

 private:
  SpecBuilder(Services& services, WorkloadChoice choice, Target target,
              std::filesystem::path sessionFile)
      : services_(&services),
        choice_(std::move(choice)),
        target_(std::move(target)),
        sessionFile_(std::move(sessionFile)) {}

  DeviceAddress device() const;
  /// The chip that the workload's operator is usually planned for, if it has one.
  std::optional<std::string> operatorsSoc() const;

  Services* services_;
  WorkloadChoice choice_;
  Target target_;
  std::filesystem::path sessionFile_;
  Session session_;
  NodeId node_ = kNone;
};

/// Fails if the choice has a graph but no node.
Status checkIsOneWorkload(const Services& services, const WorkloadChoice& choice);

}  // namespace tilescope::api
