#include "ascend/vendor_call.h"

#include <algorithm>
#include <array>

namespace tilescope::ascend {
namespace {

constexpr size_t kMostRank = 8;

using Words = std::array<uint64_t, 9>;

Result<int> numberOf(DataType type) {
  if (const auto number = aclNumberOf(type)) return *number;
  return fail(Errc::Unsupported, "the vendor's kernels are not called with {}", nameOf(type));
}

/// Every parameter of a first phase is an integer or a pointer. On x86-64 and aarch64 Linux each of
/// those takes one word, and a function ignores words past its own, so one call serves them all.
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
int callWithWords(void* function, const Words& words) {
  return std::apply(reinterpret_cast<int (*)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                             uint64_t, uint64_t, uint64_t, uint64_t)>(function),
                    words);
}

}  // namespace

Result<VendorLibrary> VendorLibrary::open() {
  VendorLibrary library;
  TS_TRY(bindAll(TS_TRY(Cann::openLibrary({"libnnopbase.so"})), library.createTensor,
                 library.createIntegers, library.createList, library.destroyTensor,
                 library.destroyIntegers, library.destroyList, library.createScalar,
                 library.destroyScalar));
  library.operators.push_back(TS_TRY(Cann::openLibrary({"libopapi_math.so", "libopapi.so"})));
  if (const auto networks = Cann::openLibrary({"libopapi_nn.so"}))
    library.operators.push_back(*networks);
  return library;
}

Result<VendorCall::Owned> VendorCall::makeTensor(const LibraryArgument& argument,
                                                 const TsWork& work) const {
  const std::vector<int64_t>& shape = argument.values;
  if (shape.size() > kMostRank)
    return fail(Errc::Unsupported, "the vendor's kernels take ranks up to {}", kMostRank);
  const int type = TS_TRY(numberOf(argument.type));
  const auto swapLastTwo = [&](std::vector<int64_t>& axes) {
    if (argument.isTransposed) std::swap(axes.end()[-2], axes.back());
  };
  std::vector<int64_t> stored = shape;
  swapLastTwo(stored);
  std::vector<int64_t> strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * stored[axis - 1];
  swapLastTwo(strides);
  Owned tensor(library_->createTensor.address(shape.data(), shape.size(), type, strides.data(), 0,
                                              kPlainFormat, stored.data(), shape.size(),
                                              work.tensors[argument.tensor]),
               library_->destroyTensor.address);
  if (!tensor) return fail(Errc::DeviceFailed, "aclCreateTensor failed");
  return tensor;
}

Result<uint64_t> VendorCall::keep(Owned object) {
  if (!object) return fail(Errc::DeviceFailed, "aclnn could not make an argument");
  return reinterpret_cast<uint64_t>(objects_.emplace_back(std::move(object)).get());
}

Result<uint64_t> VendorCall::take(std::span<const LibraryArgument>& arguments, const TsWork& work) {
  using Kind = LibraryArgument::Kind;
  const LibraryArgument& argument = arguments.front();
  const std::vector<int64_t>& values = argument.values;
  arguments = arguments.subspan(1);
  switch (argument.kind) {
    case Kind::Integer: return values.front();
    case Kind::Type: return TS_TRY(numberOf(argument.type));
    case Kind::Tensor: return keep(TS_TRY(makeTensor(argument, work)));
    case Kind::Integers:
      return keep({library_->createIntegers.address(values.data(), values.size()),
                   library_->destroyIntegers.address});
    case Kind::Scalar: {
      // The library copies the value.
      auto value = static_cast<float>(values.front());
      const int type = TS_TRY(numberOf(DataType::Float32));
      return keep({library_->createScalar.address(&value, type), library_->destroyScalar.address});
    }
    case Kind::TensorList: break;
  }
  std::vector<Owned> members;
  for (const LibraryArgument& member : arguments.first(values.front()))
    members.push_back(TS_TRY(makeTensor(member, work)));
  arguments = arguments.subspan(members.size());
  // The list destroys its members.
  std::vector<Handle> handles;
  for (Owned& member : members) handles.push_back(member.release());
  return keep({library_->createList.address(handles.data(), handles.size()),
               library_->destroyList.address});
}

Result<VendorCall> VendorCall::prepare(const Cann& cann, const VendorLibrary& library,
                                       const std::string& function, const TsWork& work) {
  VendorCall call(cann, library);
  call.function_ = function;
  const std::string firstName = function + "GetWorkspaceSize";
  const auto owner = std::ranges::find_if(library.operators, [&](const Library& each) {
    return each.find(firstName.c_str()) != nullptr;
  });
  if (owner == library.operators.end() || !owner->bind(function.c_str(), call.secondPhase_)) {
    return fail(Errc::Unsupported, "this CANN has no {}", function);
  }
  const std::vector<LibraryArgument> arguments =
      decodeArguments({static_cast<const uint8_t*>(work.tiling), work.tiling_bytes});
  Words words{};
  size_t count = 0;
  for (std::span<const LibraryArgument> rest = arguments; !rest.empty(); ++count) {
    if (count + 2 == words.size())
      return fail(Errc::Unsupported, "{} has too many arguments", function);
    words[count] = TS_TRY(call.take(rest, work));
  }
  words[count] = reinterpret_cast<uint64_t>(&call.workspaceBytes_);
  words[count + 1] = reinterpret_cast<uint64_t>(&call.executor_);
  TS_TRY(cann.check(firstName.c_str(), callWithWords(owner->find(firstName.c_str()), words)));
  return call;
}

Status VendorCall::enqueue(void* workspace, Handle stream) const {
  return cann_->check(function_.c_str(), secondPhase_(workspaceBytes_ > 0 ? workspace : nullptr,
                                                      workspaceBytes_, executor_, stream));
}

}  // namespace tilescope::ascend
