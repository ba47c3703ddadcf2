#include <cmath>

#include "manifest/tensors.h"
#include "manifest/toml_value.h"
#include "op/tensor_file.h"

namespace tilescope {
namespace {

std::vector<std::string> tensorKeysFor(TensorSpec::Role role) {
  if (role == TensorSpec::Role::Workspace) return {"elements", "dtype", "clear"};
  if (role == TensorSpec::Role::Input)
    return {"elements", "shape", "dtype", "range", "file", "values", "follows"};
  return {"elements", "shape",       "dtype",   "clear",
          "file",     "in_place_of", "follows", "checked_elements"};
}

Result<UserKernel::Range> rangeOf(const TomlValue& value) {
  std::vector<double> ends;
  for (const TomlValue& end : value.items()) ends.push_back(TS_TRY(end.decimal()));
  if (ends.size() == 2 && ends[0] <= ends[1] && std::isfinite(ends[1] - ends[0]))
    return UserKernel::Range{ends[0], ends[1]};
  return value.mistake("write the lowest and the highest value, as [0, 255]");
}

Result<int64_t> earlierTensor(const TomlValue& value, const std::vector<ManifestTensor>& tensors) {
  const std::string name = TS_TRY(value.text());
  const int64_t index = indexOfTensor(tensors, name);
  if (index >= 0 && tensors[index].role != TensorSpec::Role::Workspace) return index;
  return value.mistake("no input or output before this is named '{}'", name);
}

Status readPlace(const TomlValue& entry, const std::vector<ManifestTensor>& tensors,
                 ManifestTensor& tensor) {
  if (const TomlValue other = entry["follows"]) {
    tensor.follows = TS_TRY(earlierTensor(other, tensors));
    if (tensors[tensor.follows].inPlaceOf >= 0 ||
        std::ranges::count(tensors, tensor.follows, &ManifestTensor::follows) > 0)
      return other.mistake("only one tensor may follow another, and none one that is in place");
  }
  const TomlValue input = entry["in_place_of"];
  if (!input) return {};
  tensor.inPlaceOf = TS_TRY(earlierTensor(input, tensors));
  if (tensors[tensor.inPlaceOf].role != TensorSpec::Role::Input ||
      std::ranges::count(tensors, tensor.inPlaceOf, &ManifestTensor::inPlaceOf) > 0)
    return input.mistake("name an input that no other output overwrites");
  return entry.allowOnly({"in_place_of", "file", "checked_elements"});
}

Status readExtent(const TomlValue& entry, const Scope& scope, ManifestTensor& tensor) {
  for (const TomlValue& size : entry["shape"].items())
    tensor.shape.push_back(TS_TRY(size.formula(scope)));
  for (const TomlValue& value : entry["values"].items())
    tensor.values.push_back(TS_TRY(Quantity::read(value, scope)));
  if (entry["shape"] && entry["elements"]) return entry.mistake("give either elements or shape");
  if (entry["values"] && (entry["range"] || entry["file"]))
    return entry.mistake("give only one of values, range and file");
  if (entry["checked_elements"])
    tensor.checkedElements = TS_TRY(entry["checked_elements"].formula(scope));
  if (entry.main("elements") || (tensor.shape.empty() && !entry["values"].isList()))
    tensor.elements = TS_TRY(entry.main("elements").formula(scope, "elements"));
  return {};
}

Status checkIsNew(const TomlValue& entry, const std::vector<ManifestTensor>& tensors) {
  if (indexOfTensor(tensors, entry.name()) < 0) return {};
  return entry.mistake(
      "this name is taken; choose another, and for an input that the kernel overwrites, add "
      "in_place_of");
}

}  // namespace

int64_t indexOfTensor(const std::vector<ManifestTensor>& tensors, std::string_view name) {
  const auto found = std::ranges::find(tensors, name, &ManifestTensor::name);
  return found != tensors.end() ? found - tensors.begin() : -1;
}

Status readTensors(const TomlValue& section, TensorSpec::Role role, const Scope& scope,
                   const std::filesystem::path& manifest, std::vector<ManifestTensor>& tensors) {
  for (const TomlValue& entry : TS_TRY(section.entries())) {
    TS_TRY(entry.allowOnlyIfTable(tensorKeysFor(role)));
    TS_TRY(checkIsNew(entry, tensors));
    ManifestTensor tensor{entry.name(), role};
    TS_TRY(readExtent(entry, scope, tensor));
    TS_TRY(readPlace(entry, tensors, tensor));
    if (entry["dtype"]) tensor.type = TS_TRY(entry["dtype"].type());
    if (entry["range"]) tensor.range = TS_TRY(rangeOf(entry["range"]));
    tensor.isCleared = TS_TRY(entry["clear"].flag());
    if (const TomlValue name = entry["file"]) {
      const auto file =
          openTensorFile((manifest.parent_path() / TS_TRY(name.text())).lexically_normal());
      if (!file) return failIn(name.place(), file.error());
      tensor.file = *file;
    }
    tensors.push_back(std::move(tensor));
  }
  return {};
}

Status readTensorLists(const TomlValue& section, std::vector<ManifestTensor>& tensors) {
  for (const TomlValue& entry : TS_TRY(section.entries())) {
    TS_TRY(checkIsNew(entry, tensors));
    ManifestTensor list{entry.name(), TensorSpec::Role::Workspace};
    for (const TomlValue& name : entry.items())
      list.listed.push_back(TS_TRY(earlierTensor(name, tensors)));
    if (list.listed.empty()) return entry.mistake("a list needs a tensor");
    tensors.push_back(std::move(list));
  }
  return {};
}

}  // namespace tilescope
