#include "measure/spec.h"

namespace tilescope {

std::vector<Trial> SessionRun::trials() const {
  std::vector<Trial> all;
  if (trial) all.push_back(*trial);
  if (vendorTrial) all.push_back(*vendorTrial);
  return all;
}

std::vector<DeviceAddress> TuneSpec::devices() const {
  std::vector<DeviceAddress> all = moreDevices;
  all.insert(all.begin(), run.device);
  return all;
}

}  // namespace tilescope
