#include "kernels/operators.h"

namespace tilescope {

#define TS_OPERATOR(op)                             \
  namespace op {                                    \
  std::shared_ptr<const Tiler> makeTiler();         \
  std::shared_ptr<const Reference> makeReference(); \
  }
#include "operators.inc"
#undef TS_OPERATOR

OperatorSet builtinOperators() {
  std::vector<Operator> operators;
#define TS_OPERATOR(op) operators.push_back({#op, op::makeTiler(), op::makeReference()});
#include "operators.inc"
  // A user's kernel may have had the name of a later operator first.
  const std::set<std::string> firstNames = {"bincount", "broadcast", "mean", "split"};
  for (Operator& op : operators) op.yieldsName = !firstNames.contains(op.name);
  return OperatorSet(std::move(operators));
}

}  // namespace tilescope
