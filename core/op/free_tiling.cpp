#include "op/free_tiling.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"

namespace tilescope {
namespace {

FreeTiling::Limit limitOf(const Expr& bytes, std::vector<std::string> symbols, int64_t ubBytes) {
  const auto fits = [&](int64_t size) {
    const auto bound = bytes.substitute([&](const std::string& name) {
      return Expr(std::ranges::count(symbols, name) > 0 ? size : 1);
    });
    return bound.constant().value_or(INT64_MAX) <= ubBytes;
  };
  const int64_t largest = largestThat(INT32_MAX, fits);
  return {std::move(symbols), largest};
}

}  // namespace

Result<FreeTiling> tileFree(const OperatorSet& operators, const FreeWorkload& work, const Soc& soc,
                            const Config& chosen) {
  KnobSet knobs(chosen);
  FreeTiling tiling{.workload = work, .soc = soc};
  tiling.symbolic = TS_TRY(TS_TRY(operators.find(work.op)).tiler->planSymbolically(work, knobs));
  tiling.config = TS_TRY(knobs.config());
  tiling.knobs = knobs.knobs();

  const Expr& bytes = tiling.symbolic.ubBytes;
  std::set<std::string> symbols;
  bytes.collectSymbols(symbols);
  for (const std::string& symbol : symbols) {
    tiling.limits.push_back(limitOf(bytes, {symbol}, soc.usableUbBytes()));
  }
  if (symbols.size() > 1) {
    tiling.limits.push_back(limitOf(bytes, {symbols.begin(), symbols.end()}, soc.usableUbBytes()));
  }
  return tiling;
}

void to_json(Json& json, const FreeTiling& tiling) {
  json = {{"label", "computed"},
          {"ub_bytes", tiling.symbolic.ubBytes.text()},
          {"fields", Json::array()},
          {"largest_bindings", Json::array()}};
  for (const SymbolicPlan::Size& size : tiling.symbolic.sizes) {
    json["fields"].push_back({{"name", size.name},
                              {"value", size.bytes.text()},
                              {"reason", size.reason.text()},
                              {"origin", nameOf(size.origin)}});
  }
  for (const FreeTiling::Limit& limit : tiling.limits) {
    json["largest_bindings"].push_back({{"symbols", limit.symbols}, {"size", limit.largest}});
  }
}

}  // namespace tilescope
