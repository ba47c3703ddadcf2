#include "worker/device_tensor.h"

#include <algorithm>
#include <random>

namespace tilescope {
namespace {

// A multiple of every device's alignment, and more than a row or a tile of most kernels.
constexpr size_t kMarginBytes = 64 << 10;

}  // namespace

Result<DeviceTensor> DeviceTensor::allocate(Device& device, const TensorSpec& spec,
                                            bool isGuarded) {
  const size_t margin = isGuarded && !device.checksAccesses() ? kMarginBytes : 0;
  Device::Memory memory = TS_TRY(device.allocate(spec.bytes() + 2 * margin));
  DeviceTensor tensor(device, spec, margin, std::move(memory));
  if (margin > 0) TS_TRY(tensor.upload(std::vector<std::byte>(spec.bytes())));
  return tensor;
}

// Each tensor has bytes of its own, or a copy that runs past two tensors would go unseen.
std::vector<std::byte> DeviceTensor::marginBytes() const {
  std::minstd_rand random(std::hash<std::string>()(spec_.name));
  std::vector<std::byte> bytes(margin_);
  std::ranges::generate(bytes, [&] { return static_cast<std::byte>(1 + random() % 255); });
  return bytes;
}

Status DeviceTensor::upload(std::span<const std::byte> bytes) const {
  if (margin_ == 0) return device_->upload(memory_, bytes);
  const std::vector<std::byte> margin = marginBytes();
  std::vector<std::byte> whole(bytes.size() + 2 * margin_);
  std::ranges::copy(margin, whole.data());
  std::ranges::copy(bytes, whole.data() + margin_);
  std::ranges::copy(margin, whole.data() + margin_ + bytes.size());
  return device_->upload(memory_, whole);
}

Result<std::vector<std::byte>> DeviceTensor::downloadWithMargins() const {
  std::vector<std::byte> whole(spec_.bytes() + 2 * margin_);
  TS_TRY(device_->download(memory_, whole));
  return whole;
}

Status DeviceTensor::download(std::span<std::byte> bytes) const {
  if (margin_ == 0) return device_->download(memory_, bytes);
  const std::vector<std::byte> whole = TS_TRY(downloadWithMargins());
  std::copy_n(whole.data() + margin_, bytes.size(), bytes.begin());
  return {};
}

Status DeviceTensor::checkMargins() const {
  if (margin_ == 0) return {};
  const std::vector<std::byte> whole = TS_TRY(downloadWithMargins());
  const std::vector<std::byte> margin = marginBytes();
  const auto after = std::mismatch(margin.rbegin(), margin.rend(), whole.rbegin()).first;
  if (after != margin.rend()) {
    return fail(Errc::Overrun,
                "the kernel writes up to {} bytes past the end of {}, which has {} elements",
                margin.rend() - after, spec_.name, spec_.elements);
  }
  const auto before = std::mismatch(margin.begin(), margin.end(), whole.begin()).first;
  if (before != margin.end()) {
    return fail(Errc::Overrun, "the kernel writes up to {} bytes before the start of {}",
                margin.end() - before, spec_.name);
  }
  return {};
}

}  // namespace tilescope
