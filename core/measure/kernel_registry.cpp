#include "measure/kernel_registry.h"

#include "base/files.h"
#include "manifest/manifest.h"

namespace tilescope {

const OperatorSet& KernelRegistry::operators() const {
  const std::scoped_lock lock(mutex_);
  return versions_.back();
}

Result<Operator> KernelRegistry::add(const std::filesystem::path& manifest) {
  Operator op = makeOperator(TS_TRY(readManifest(manifest)));
  const std::scoped_lock lock(mutex_);
  versions_.push_back(TS_TRY(versions_.back().with(op)));
  return op;
}

std::vector<std::filesystem::path> KernelRegistry::untrusted(
    std::vector<std::filesystem::path> manifests) const {
  for (const Operator& op : operators().all()) {
    std::erase_if(manifests, [&](const auto& file) { return isSameFile(file, op.manifest); });
  }
  return manifests;
}

}  // namespace tilescope
