// Opening a model, against ONNX's own library, and the memory that large files take.
// Exits with 1 if a target is missed.

#include <onnx/shape_inference/implementation.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cmath>
#include <fstream>

#include "base/files.h"
#include "import/import.h"
#include "support/graphs.h"
#include "timing.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// Without data propagation, ONNX leaves most computed shapes unknown.
void loadWithOnnx(const std::string& path, bool propagatesData) {
  onnx::ModelProto model;
  std::ifstream file(path, std::ios::binary);
  if (!model.ParseFromIstream(&file)) std::abort();
  onnx::shape_inference::InferShapes(model, onnx::OpSchemaRegistry::Instance(),
                                     onnx::ShapeInferenceOptions(false, 0, propagatesData));
}

bool compareWithOnnx() {
  const TempFolder folder;
  double logSum = 0;
  double plainLogSum = 0;
  int count = 0;
  for (const auto& file : fs::recursive_directory_iterator(sharedFolder() / "corpus/onnx")) {
    const std::string name = file.path().filename();
    if (!name.ends_with(".onnx") && !name.ends_with(".onnx.gz")) continue;
    const std::string path = folder.write("model", contentOf(file.path()));
    try {
      const auto ms =
          fastestMs({[&] { must(inferShapes(must(importGraph(path)), {})); },
                     [&] { loadWithOnnx(path, true); }, [&] { loadWithOnnx(path, false); }},
                    15);
      fmt::print("{:32} ours {:7.2f} ms, ONNX's {:7.2f} ms\n", name, ms[0], ms[1]);
      logSum += std::log(ms[0] / ms[1]);
      plainLogSum += std::log(ms[0] / ms[2]);
      ++count;
    } catch (const onnx::InferenceError&) {
      fmt::print("{:32} left out: ONNX's inference fails\n", name);
    }
  }
  fmt::print("Against ONNX without data propagation: {:.3g}\n", std::exp(plainLogSum / count));
  return meets("Our time over ONNX's, by geometric mean", std::exp(logSum / count), 1);
}

/// Of `tilescope inspect`, as the kernel counts it.
double peakMegabytes(std::string file) {
  std::string program = programFolder() / "tilescope";
  std::string command = "inspect";
  const std::array<char*, 4> words = {program.data(), command.data(), file.data(), nullptr};
  pid_t child = 0;
  int status = 1;
  rusage usage{};
  std::fflush(stdout);
  if (posix_spawn(&child, words[0], nullptr, nullptr, words.data(), environ) == 0)
    wait4(child, &status, 0, &usage);
  if (status != 0) throw std::runtime_error("cannot inspect " + file);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

/// Written by a child, since a process that we start later would inherit our peak memory.
void writeHeavyModel(const std::string& path) {
  if (const pid_t child = fork(); child != 0) {
    waitpid(child, nullptr, 0);
    return;
  }
  std::string nodes;
  for (int i = 0; i < 64; ++i) nodes += fmt::format("x{} = MatMul(x{}, w{}) ", i + 1, i, i);
  onnx::ModelProto model = onnxModel("g (float[n,2048] x0) => (float x64) {" + nodes + "}");
  for (int i = 0; i < 64; ++i) {
    onnx::TensorProto& weights = *model.mutable_graph()->add_initializer();
    weights.set_name(fmt::format("w{}", i));
    weights.set_data_type(onnx::TensorProto::FLOAT);
    for (const int size : {2048, 2048}) weights.add_dims(size);
    weights.mutable_raw_data()->assign(size_t{4} * 2048 * 2048, '\1');
  }
  std::ofstream file(path, std::ios::binary);
  if (!model.SerializeToOstream(&file)) std::abort();
  file.close();
  _exit(0);
}

bool measureMemory(const std::string& what, const std::string& path, double fileMegabytes,
                   double target) {
  const double peak = peakMegabytes(path);
  return meets(fmt::format("{} of {:.0f} MB opens in {:.0f} MB; that over its size", what,
                           fileMegabytes, peak),
               peak / fileMegabytes, target);
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  const TempFolder folder;
  const std::string heavy = folder / "heavy.onnx";
  writeHeavyModel(heavy);
  bool passes =
      measureMemory("A model", heavy, static_cast<double>(fs::file_size(heavy)) / 1e6, 0.18);
  if (!fs::exists(sharedFolder())) {
    fmt::print("Skipped the corpus: no {}\n", sharedFolder().string());
    return passes ? 0 : 1;
  }
  passes &= measureMemory(
      "A dump", sharedFolder() / "corpus/ge/ge_onnx_00012_graph_14_Build.pbtxt.gz", 308, 2);
  return compareWithOnnx() && passes ? 0 : 1;
}
