// The readers of everything but graphs: request tables, sessions, tiling requests and flags.

#include <nlohmann/json.hpp>

#include "import/dump_name.h"
#include "import/request_table.h"
#include "input_file.h"
#include "kernels/operators.h"
#include "partition/gears.h"
#include "session/session_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tilescope;
  static const OperatorSet kOperators = builtinOperators();
  static const Soc kSoc = *findSoc(kDefaultSoc);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::string file = inputFile(text);

  if (const auto requests = readRequestTable(file); requests && requests->counts.size() < 32)
    planGears(*requests, 3);
  if (const auto session = readSessionFile(file)) {
    for (const SessionRun& run : session->runs)
      kOperators.tile(run.order.workload, kSoc, run.order.config);
  }
  if (const auto json = parseJson(text)) {
    kOperators.answer(*json, kSoc);
    TraitTable().extend(*json);
  }
  Binding().addInputShapes(text);
  Binding().addDim(text);
  parseExpr(text);
  parseDumpName(text);
  return 0;
}
