#include "support/devices.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "run/runner.h"

namespace tilescope {

std::vector<std::string> workerWith(const std::vector<std::string>& settings) {
  std::vector<std::string> command = {
      "env", "XDG_CACHE_HOME=" + (programFolder().parent_path() / "test-cache").string()};
  command.insert(command.end(), settings.begin(), settings.end());
  const char* other = std::getenv("TILESCOPE_TEST_WORKER");
  const std::vector<std::string> worker =
      other != nullptr ? must(shellWords(other)) : localWorkerCommand();
  command.insert(command.end(), worker.begin(), worker.end());
  return command;
}

std::filesystem::path fakeCannHome() { return programFolder().parent_path() / "fake_cann"; }

std::vector<std::string> workerOnFakeCann(std::vector<std::string> settings) {
  settings.insert(settings.begin(), "ASCEND_HOME_PATH=" + fakeCannHome().string());
  return workerWith(settings);
}

std::vector<std::string> workerOnFakeCuda(std::vector<std::string> settings) {
  const std::filesystem::path home = programFolder().parent_path() / "fake_cuda";
  settings.insert(settings.begin(),
                  {"CUDA_HOME=" + home.string(), "LD_LIBRARY_PATH=" + (home / "lib64").string()});
  return workerWith(settings);
}

WorkerRun requestFor(const std::string& device, const Tiling& tiling) {
  return {device,
          tiling.soc.name,
          tiling.soc.architecture,
          tiling.soc.cores,
          tiling.workload,
          {{tiling.config, must(tiling.plan).launch}},
          {.minSamples = 1, .maxSamples = 1, .coldCache = false}};
}

std::string npyBytes(const std::string& descr, const std::string& shape, std::string_view data,
                     bool isColumnMajor) {
  std::string header = "{'descr': '" + descr +
                       "', 'fortran_order': " + (isColumnMajor ? "True" : "False") +
                       ", 'shape': " + shape + ", }";
  header.resize(117, ' ');
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" + std::string(data);
}

UserFile inputFile(const TempFolder& folder, const std::string& name, const std::string& bytes) {
  return {folder.write(name, bytes), hashOf(bytes)};
}

}  // namespace tilescope
