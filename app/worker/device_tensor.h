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

  /// The address of the first element.
  void* address() const { return static_cast<std::byte*>(memory_.get()) + margin_; }

  /// Also restores the margins.
  Status upload(std::span<const std::byte> bytes) const;
  Status download(std::span<std::byte> bytes) const;
  /// The error is `overrun`, and names the tensor.
  Status checkMargins() const;

 private:
  DeviceTensor(Device& device, TensorSpec spec, size_t margin, Device::Memory memory)
      : device_(&device), spec_(std::move(spec)), margin_(margin), memory_(std::move(memory)) {}

  Result<std::vector<std::byte>> downloadWithMargins() const;
  std::vector<std::byte> marginBytes() const;

  Device* device_;
  TensorSpec spec_;
  size_t margin_;
  Device::Memory memory_;
};

}  // namespace tilescope
