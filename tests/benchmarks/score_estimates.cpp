// Prints Tilescope's estimate for each row of a table of published times, as JSON lines. Where the
// rows have measured times, a summary of the errors goes to standard error.
//
// Use: score-estimates FILE, a CSV of MatMul times or tilings, or JSON lines of vector kernels.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "support/estimate_scores.h"

int main(int argc, char** argv) {
  using namespace tilescope;
  const auto scores = argc == 2 ? readTextFile(argv[1]).and_then(scoreEstimates)
                                : fail(Errc::Usage, "use: score-estimates FILE");
  if (!scores) {
    fmt::print(stderr, "{}\n", scores.error().message.text());
    return 2;
  }
  for (const Json& row : scores->rows) fmt::print("{}\n", compactJson(row));
  fmt::print(stderr, "{}", scores->summary());
}
