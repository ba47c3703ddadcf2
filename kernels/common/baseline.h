#pragma once

// Describing a call to the vendor's aclnn library.

#include "base/library_call.h"
#include "op/operator.h"

namespace tilescope {

inline LibraryArgument integerArgument(int64_t value) {
  return {LibraryArgument::Kind::Integer, {value}};
}

inline LibraryArgument integersArgument(std::vector<int64_t> values) {
  return {LibraryArgument::Kind::Integers, std::move(values)};
}

inline LibraryArgument tensorArgument(const Plan& plan, int64_t tensor,
                                      std::vector<int64_t> shape) {
  return {LibraryArgument::Kind::Tensor, std::move(shape), plan.launch.tensors[tensor].type,
          tensor};
}

inline Baseline baselineOf(const Plan& plan, std::string function,
                           const std::vector<LibraryArgument>& arguments) {
  return {.launch = {plan.launch.tensors, encodeArguments(arguments), {{std::move(function)}}}};
}

}  // namespace tilescope
