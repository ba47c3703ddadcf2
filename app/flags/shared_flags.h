// The flags of the parts that several requests share.
#pragma once

#include "api/choices.h"
#include "flags/syntax.h"
#include "measure/shard.h"

namespace tilescope {

/// With a `side`, each flag starts with that word, as `--after-dim` does.
void addSettings(Syntax& syntax, api::SettingChanges& changes, const std::string& side = {});
void addTrust(Syntax& syntax, bool& trustsKernels);
/// `flag` takes the path. It comes with `--trust` and the settings.
void addSource(Syntax& syntax, api::Source& source, const std::string& flag,
               const std::string& help);
/// The usual first operand, FILE.
void addFile(Syntax& syntax, api::Source& source);

void addSoc(Syntax& syntax, std::string& soc);
Flag& addOutput(Syntax& syntax, std::filesystem::path& output, const std::string& help);
void addBindings(Syntax& syntax, std::vector<Binding>& bindings, const std::string& help);
void addShard(Syntax& syntax, Shard& shard, const std::string& help);

/// Returns the operand OP.
Flag& addWorkload(Syntax& syntax, api::WorkloadChoice& choice, const std::string& help);
void addDevices(Syntax& syntax, std::vector<DeviceAddress>& devices, bool takesSeveral);
void addDevice(Syntax& syntax, std::optional<DeviceAddress>& device);
/// The SoC, the knobs and the devices.
void addTarget(Syntax& syntax, api::Target& target, bool takesSeveralDevices = false);
void addWarm(Syntax& syntax, api::Target& target);

/// Adds the flags that set up the services. They follow the command's own.
void addServices(Syntax& syntax, api::ServiceOptions& options,
                 std::vector<std::filesystem::path>& kernels);

}  // namespace tilescope
