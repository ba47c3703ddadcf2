#include "worker/device_tensor.h"

#include <algorithm>
#include <random>

namespace tilescope {
namespace {

// A multiple of every device's alignment, and more than a row or a tile of most kernels.
constexpr size_t kMarginBytes = 64 << 10;

}  // namespace

struct DeviceTensor::Allocation {
  Device* device;
  /// The tensors at its two ends.
  TensorSpec first, last;
  size_t bytes, margin;
  Device::Memory memory;

  static Result<std::shared_ptr<const Allocation>> make(Device& device, const TensorSpec& first,
                                                        const TensorSpec& last, size_t bytes,
                                                        bool isGuarded) {
    const size_t margin = isGuarded && !device.checksAccesses() ? kMarginBytes : 0;
    Device::Memory memory = TS_TRY(device.allocate(bytes + 2 * margin));
    auto made = std::make_shared<const Allocation>(
        Allocation{&device, first, last, bytes, margin, std::move(memory)});
    if (margin > 0) TS_TRY(made->upload(std::vector<std::byte>(bytes + 2 * margin)));
    return made;
  }

  // Each has bytes of its own, or a copy that runs past two tensors would go unseen.
  std::vector<std::byte> marginBytes() const {
    std::minstd_rand random(std::hash<std::string>()(first.name));
    std::vector<std::byte> pattern(margin);
    std::ranges::generate(pattern, [&] { return static_cast<std::byte>(1 + random() % 255); });
    return pattern;
  }

  /// `whole` has room for the margins, which this fills in.
  Status upload(std::vector<std::byte> whole) const {
    const std::vector<std::byte> pattern = marginBytes();
    std::ranges::copy(pattern, whole.data());
    std::ranges::copy(pattern, whole.data() + margin + bytes);
    return device->upload(memory, whole);
  }

  Result<std::vector<std::byte>> downloadWithMargins() const {
    std::vector<std::byte> whole(bytes + 2 * margin);
    TS_TRY(device->download(memory, whole));
    return whole;
  }
};

Result<DeviceTensor> DeviceTensor::allocate(Device& device, const TensorSpec& spec,
                                            bool isGuarded) {
  return DeviceTensor(TS_TRY(Allocation::make(device, spec, spec, spec.bytes(), isGuarded)), 0);
}

Result<std::vector<DeviceTensor>> DeviceTensor::allocateAll(Device& device,
                                                            std::span<const TensorSpec> specs,
                                                            bool isGuarded) {
  struct Place {
    size_t owner, offset, last;
  };
  std::vector<Place> places;
  for (const TensorSpec& spec : specs) {
    const size_t index = places.size();
    const int64_t other = std::max(spec.inPlaceOf, spec.follows);
    places.push_back(other < 0 ? Place{index, 0, index} : places.at(other));
    if (spec.follows < 0) continue;
    places.back().offset += specs[other].bytes();
    places[places.back().owner].last = index;
  }
  std::vector<DeviceTensor> tensors;
  for (const auto& [owner, offset, last] : places) {
    if (owner < tensors.size()) {
      tensors.push_back({tensors[owner].allocation_, offset});
      continue;
    }
    const size_t bytes = places[last].offset + specs[last].bytes();
    tensors.push_back(
        {TS_TRY(Allocation::make(device, specs[owner], specs[last], bytes, isGuarded)), 0});
  }
  return tensors;
}

void* DeviceTensor::address() const {
  return static_cast<std::byte*>(allocation_->memory.get()) + allocation_->margin + offset_;
}

Status DeviceTensor::upload(std::span<const std::byte> bytes) const {
  const Allocation& own = *allocation_;
  const bool isAlone = bytes.size() == own.bytes;
  if (isAlone && own.margin == 0) return own.device->upload(own.memory, bytes);
  std::vector<std::byte> whole = isAlone ? std::vector<std::byte>(own.bytes + 2 * own.margin)
                                         : TS_TRY(own.downloadWithMargins());
  std::ranges::copy(bytes, whole.data() + own.margin + offset_);
  return own.upload(std::move(whole));
}

Status DeviceTensor::download(std::span<std::byte> bytes) const {
  const Allocation& own = *allocation_;
  if (own.margin + offset_ == 0) return own.device->download(own.memory, bytes);
  const std::vector<std::byte> whole = TS_TRY(own.downloadWithMargins());
  std::copy_n(whole.data() + own.margin + offset_, bytes.size(), bytes.begin());
  return {};
}

Status DeviceTensor::checkMargins() const {
  const Allocation& own = *allocation_;
  if (own.margin == 0) return {};
  const std::vector<std::byte> whole = TS_TRY(own.downloadWithMargins());
  const std::vector<std::byte> margin = own.marginBytes();
  const auto after = std::mismatch(margin.rbegin(), margin.rend(), whole.rbegin()).first;
  if (after != margin.rend()) {
    return fail(Errc::Overrun,
                "the kernel writes up to {} bytes past the end of {}, which has {} elements",
                margin.rend() - after, own.last.name, own.last.elements);
  }
  const auto before = std::mismatch(margin.begin(), margin.end(), whole.begin()).first;
  if (before != margin.end()) {
    return fail(Errc::Overrun, "the kernel writes up to {} bytes before the start of {}",
                margin.end() - before, own.first.name);
  }
  return {};
}

}  // namespace tilescope
