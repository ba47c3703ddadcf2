#include "kernels/broadcast/requests.h"

#include <nlohmann/json.hpp>

#include "kernels/broadcast/formulas.h"
#include "kernels/common/launch.h"

namespace tilescope::broadcast {
namespace {

Result<Expr> exprOf(const Json& json) {
  if (json.is_string()) return parseExpr(json.get<std::string>(), 0);
  return Expr(integerOf(json));
}

Result<Exprs> exprsOf(const Json& list) {
  Exprs exprs;
  for (const Json& item : list.get_ref<const Json::array_t&>()) {
    exprs.push_back(TS_TRY(exprOf(item)));
  }
  return exprs;
}

Result<Json> answerEquality(const Json& request) {
  const Expr lhs = TS_TRY(exprOf(request.at("inputs").at("lhs")));
  const Expr rhs = TS_TRY(exprOf(request.at("inputs").at("rhs")));
  const char* unequal = lhs.isConstant() && rhs.isConstant() ? "false" : "unknown";
  return Json{{"equal", lhs == rhs ? "true" : unequal}};
}

Result<int64_t> evaluate(const Expr& expr, const Json& binding) {
  const auto value =
      expr.substitute([&](const std::string& name) { return Expr(integerOf(binding.at(name))); })
          .constant();
  if (!value) return fail(Errc::Overflow, "the scratch size overflows 64 bits");
  return *value;
}

Result<Json> answerScratch(const Json& request) {
  const Config config = TS_TRY(requestConfig(request, declareBaseBytes));
  const Json& in = request.at("inputs");
  Inputs inputs{requestType(in.at("dtype"))};
  inputs.inRepeats = TS_TRY(exprsOf(in.at("in_repeats")));
  inputs.outRepeats = TS_TRY(exprsOf(in.at("out_repeats")));
  inputs.axisSizes = TS_TRY(exprsOf(in.at("axis_sizes")));
  inputs.inStrides = TS_TRY(exprsOf(in.at("in_strides")));
  inputs.outStrides = TS_TRY(exprsOf(in.at("out_strides")));
  const Scratch scratch = TS_TRY(cannScratch(inputs, config.number("base_bytes")));

  Json result = {{"path", scratch.extraPath ? "extra" : "default"}};
  if (!request.contains("bindings")) {
    const auto bytes = scratch.bytes.constant();
    result["tmp_bytes"] = bytes ? Json(*bytes) : Json(scratch.bytes.text());
    return result;
  }
  Json& sizes = result["tmp_bytes_by_binding"] = Json::array();
  for (const Json& binding : request["bindings"]) {
    sizes.push_back(TS_TRY(evaluate(scratch.bytes, binding)));
  }
  return result;
}

}  // namespace

std::optional<Result<Json>> answerRequest(const Json& request) {
  if (request.at("op") == "sym_eq") return answerEquality(request);
  if (request.at("op") == "broadcast") return answerScratch(request);
  return std::nullopt;
}

}  // namespace tilescope::broadcast
