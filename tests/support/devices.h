#pragma once

#include "op/operator.h"
#include "run/device_address.h"
#include "run/runner.h"
#include "support/files.h"

namespace tilescope {

/// The worker under some NAME=VALUE settings, with a cache in the build folder.
/// $TILESCOPE_TEST_WORKER stands in for the one that was built, to test another build of it.
std::vector<std::string> workerWith(const std::vector<std::string>& settings = {});

std::filesystem::path fakeCannHome();
/// A worker whose `ascend` is the fake CANN; tests/fake_cann/fake.h lists its settings.
std::vector<std::string> workerOnFakeCann(std::vector<std::string> settings = {});

/// A worker whose `cuda` is the fake GPU; tests/fake_cuda/driver.cpp lists its settings.
std::vector<std::string> workerOnFakeCuda(std::vector<std::string> settings = {});

inline DeviceAddress addressOf(std::string_view text) { return must(DeviceAddress::parse(text)); }

/// For one sample of a tiling that has a Plan.
WorkerRun requestFor(const std::string& device, const Tiling& tiling);

/// A .npy file's bytes. `descr` is as "<i4", and `shape` as "(2, 3)".
std::string npyBytes(const std::string& descr, const std::string& shape, std::string_view data,
                     bool isColumnMajor = false);

template <typename T>
std::string_view bytesIn(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Writes the file into `folder`.
UserFile inputFile(const TempFolder& folder, const std::string& name, const std::string& bytes);

}  // namespace tilescope
