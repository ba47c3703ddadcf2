#include "base/arithmetic.h"
#include "manifest/tensors.h"

namespace tilescope {
namespace {

/// The words of a tensor list, up to its addresses.
Result<TensorSpec> planList(const ManifestTensor& list, const std::vector<TensorSpec>& earlier) {
  std::vector<int64_t> words = {0};
  const auto shapeOf = [&](int64_t index) {
    return earlier[index].shape.empty() ? std::vector{earlier[index].elements}
                                        : earlier[index].shape;
  };
  const size_t rank = shapeOf(list.listed.front()).size();
  for (int64_t i = 0; i < std::ssize(list.listed); ++i) {
    const std::vector<int64_t> shape = shapeOf(list.listed[i]);
    if (shape.size() != rank)
      return fail(Errc::BadWorkload, "the tensors of the list {} differ in rank", list.name);
    // The first tensor has the list's length in place of its index.
    words.push_back((i == 0 ? std::ssize(list.listed) : i) << 32 | std::ssize(shape));
    words.insert(words.end(), shape.begin(), shape.end());
  }
  words.front() = 8 * std::ssize(words);
  TensorSpec spec{list.name, DataType::Int64, std::ssize(words) + std::ssize(list.listed),
                  list.role};
  for (const int64_t word : words) TS_TRY(appendValue({.whole = word}, spec.content));
  spec.addressesOf = list.listed;
  return spec;
}

Status planExtent(const ManifestTensor& tensor, const Workload& work, const Scope& scope,
                  TensorSpec& spec) {
  for (const Formula& size : tensor.shape)
    spec.shape.push_back(TS_TRY(size.evaluateAtLeast(0, scope)));
  spec.elements = tensor.elements       ? TS_TRY(tensor.elements->evaluateAtLeast(0, scope))
                  : !spec.shape.empty() ? saturatingProduct(spec.shape)
                                        : std::ssize(tensor.values);
  if (tensor.elements && tensor.elements->text() == "elements") spec.shape = work.shape;
  if (tensor.values.size() > 1 && std::ssize(tensor.values) != spec.elements)
    return fail(Errc::BadWorkload, "{} has {} elements, but {} values", spec.name, spec.elements,
                tensor.values.size());
  for (const Quantity& value : tensor.values) {
    if (value.factor != 1 && !isFloating(spec.type))
      return fail(Errc::BadWorkload, "{} is of {}, so its values must be whole", spec.name,
                  nameOf(spec.type));
    TS_TRY(appendValue(TS_TRY(evaluateQuantity(value, spec.name, spec.type, scope)), spec.content));
  }
  return {};
}

}  // namespace

Result<TensorSpec> planTensor(const ManifestTensor& tensor, const Workload& work,
                              const Scope& scope, const std::vector<TensorSpec>& earlier) {
  if (!tensor.listed.empty()) return planList(tensor, earlier);
  TensorSpec spec{tensor.name, tensor.type.value_or(work.type), 0, tensor.role};
  if (tensor.inPlaceOf >= 0) {
    const TensorSpec& input = earlier[tensor.inPlaceOf];
    spec = {tensor.name, input.type, input.elements, tensor.role, input.shape};
  } else {
    TS_TRY(planExtent(tensor, work, scope, spec));
  }
  spec.inPlaceOf = tensor.inPlaceOf;
  spec.follows = tensor.follows;
  if (tensor.hasSystemPart)
    spec.elements = saturatingAdd(spec.elements, kSystemWorkspaceBytes / bytesOf(spec.type));
  if (tensor.checkedElements)
    spec.checkedElements =
        std::min(spec.elements, TS_TRY(tensor.checkedElements->evaluateAtLeast(1, scope)));
  return spec;
}

}  // namespace tilescope
