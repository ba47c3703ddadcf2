#pragma once

#include <functional>
#include <memory>

#include "partition/causes.h"
#include "partition/partition.h"

namespace tilescope {

struct Work;

/// Everything that a user can set about how a graph is read and cut.
struct Settings {
  Binding binding;
  OptionSettings options;
  Assumptions assumptions;
  /// JSON that extends the built-in operator traits; empty for none.
  std::string traits;
  bool ignoreStoredShapes = false;

  bool operator==(const Settings&) const = default;
};

/// A graph with its shapes and its partition under some Settings. It is immutable, cheap to copy,
/// and safe to share between threads.
class Analysis {
 public:
  static Result<Analysis> of(std::shared_ptr<const Graph> graph, Settings settings);

  /// Works out again only what the change touches: a new threshold costs one cut.
  Result<Analysis> with(Settings settings) const;

  const Settings& settings() const { return settings_; }
  const Graph& graph() const { return *graph_; }
  const Shapes& shapes() const { return *shapes_; }
  const PartitionModel& model() const;
  const TraitTable& traits() const;
  const Partition& partition() const { return *partition_; }
  /// Traced on first use.
  const CauseMap& causes() const;
  /// What `countNodeWork` gives, counted on first use.
  const std::vector<Work>& nodeWork() const;

 private:
  struct Lowered;

  /// GE knows fewer shapes than we do where a size only seems to depend on run-time values.
  Result<std::shared_ptr<const Shapes>> inferAsGeDoes() const;
  Status lower();
  Status runPartitioner();

  Settings settings_;
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const Shapes> shapes_;
  std::shared_ptr<Lowered> lowered_;
  std::shared_ptr<const Partition> partition_;
};

/// Applies a user's changes to some settings.
using SettingsEdit = std::function<Status(Settings&)>;

}  // namespace tilescope
