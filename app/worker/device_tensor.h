#pragma once

#include "op/plan.h"
#include "worker/device.h"

namespace tilescope {

/// A tensor in a device's memory. A guarded one lies between two margins of known bytes, so that a
/// write past either end shows, and harms nothing else.
class DeviceTensor {
 public:
  /// A device that checks every access itself needs no margins, and gets none.
  static Result<DeviceTensor> allocate(Device& device, const TensorSpec& spec, bool isGuarded);
  /// A tensor that is in place of another, or that follows one, shares its allocation.
  static Result<std::vector<DeviceTensor>> allocateAll(Device& device,
                                                       std::span<const TensorSpec> specs,
                                                       bool isGuarded);

  /// The address of the first element.
  void* address() const;

  /// Also restores the margins.
  Status upload(std::span<const std::byte> bytes) const;
  Status download(std::span<std::byte> bytes) const;
  /// The error is `overrun`, and names the tensor.
  Status checkMargins() const;

 private:
  struct Allocation;

  DeviceTensor(std::shared_ptr<const Allocation> allocation, size_t offset)
      : allocation_(std::move(allocation)), offset_(offset) {}

  std::shared_ptr<const Allocation> allocation_;
  /// From the end of the first margin.
  size_t offset_;
};

}  // namespace tilescope
