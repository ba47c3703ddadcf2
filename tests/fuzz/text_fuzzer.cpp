// The readers of everything but graphs: tables, profiles, sessions, platform files, .npy files,
// manifests, tiling requests and flags.

#include <nlohmann/json.hpp>

#include "analysis/gears.h"
#include "import/dump_name.h"
#include "import/request_table.h"
#include "input_file.h"
#include "kernels/operators.h"
#include "manifest/manifest.h"
#include "op/npy.h"
#include "op/typed_workload.h"
#include "profile/profile_reader.h"
#include "profile/profile_report.h"
#include "profile/profile_summary.h"
#include "session/session_file.h"
#include "soc/platform_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tilescope;
  static const OperatorSet kOperators = builtinOperators();
  static const Soc kSoc = *findSoc(kDefaultSoc);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::string file = inputFile(text);

  if (const auto requests = readRequestTable(file); requests && requests->counts.size() < 32)
    std::ignore = planGears(*requests, 3);
  if (const auto session = readSessionFile(file)) {
    for (const SessionRun& run : session->runs)
      std::ignore = kOperators.tile(run.spec.workload, kSoc, run.spec.config);
  }
  if (const auto json = parseJson(text)) {
    std::ignore = kOperators.answer(*json, kSoc);
    std::ignore = TraitTable().extend(*json);
  }
  if (auto profile = readProfile({file}))
    summariseProfile(std::make_shared<const Profile>(std::move(*profile)), nullptr, kOperators);
  if (const auto soc = parsePlatformFile(text)) {
    for (const Operator& op : kOperators.all())
      std::ignore = kOperators.tile(op.tiler->example(), *soc, {});
  }
  HostTensor tensor({"x", DataType::Int32, 6});
  std::ignore = readNpy(file, tensor);
  // A command would be started.
  if (auto manifest = readManifest(file); manifest && manifest->command.empty()) {
    const Operator op = makeOperator(std::move(*manifest));
    std::ignore = OperatorSet({op}).tile(op.tiler->example(), kSoc, {});
  }
  std::ignore = parseWorkloadText(text);
  std::ignore = Binding().addInputShapes(text);
  std::ignore = Binding().addDim(text);
  std::ignore = parseExpr(text);
  parseDumpName(text);
  return 0;
}
