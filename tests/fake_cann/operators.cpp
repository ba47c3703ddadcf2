// libopapi_math.so: the aclnn operators of our baselines, computed plainly.

#include <algorithm>
#include <cstring>
#include <memory>
#include <set>

#include "base/arithmetic.h"
#include "fake_cann/fake.h"
#include "op/host_tensor.h"

namespace fake_cann {
namespace {

using namespace tilescope;

constexpr int kInvalid = 161002;

struct Executor {
  uint64_t workspaceBytes;
  std::function<void()> compute;
};

std::set<Executor*> unconsumed;

const Tensor& tensorAt(Handle handle) { return *static_cast<Tensor*>(handle); }
const Integers& integersAt(Handle handle) { return *static_cast<Integers*>(handle); }

TensorSpec specOf(const Tensor& tensor) {
  using enum DataType;
  static const std::map<int, DataType> kTypes = {
      {0, Float32}, {1, Float16}, {2, Int8},     {3, Int32}, {4, UInt8},
      {6, Int16},   {9, Int64},   {11, Float64}, {12, Bool}, {27, BFloat16}};
  const TensorSpec spec{"", kTypes.at(tensor.type), saturatingProduct(tensor.shape)};
  require(isDeviceMemory(tensor.data, spec.bytes()), "a tensor lies in device memory");
  return spec;
}

HostTensor read(const Tensor& tensor) {
  HostTensor values(specOf(tensor));
  std::copy_n(static_cast<const std::byte*>(tensor.data), values.bytes().size(),
              values.bytes().begin());
  return values;
}

void write(const Tensor& tensor, const std::vector<double>& values) {
  HostTensor narrowed(specOf(tensor));
  require(narrowed.spec().elements == std::ssize(values), "the caller shapes the output");
  for (size_t i = 0; i < values.size(); ++i) narrowed.set(i, values[i]);
  std::ranges::copy(narrowed.bytes(), static_cast<std::byte*>(tensor.data));
}

/// The index in `small`, whose extents are 1 or those of `large`, of an element of `large`.
int64_t indexWithin(const Integers& small, const Integers& large, int64_t index) {
  int64_t result = 0;
  for (int64_t axis = std::ssize(large) - 1, stride = 1; axis >= 0; stride *= small[axis--]) {
    result += index % large[axis] % small[axis] * stride;
    index /= large[axis];
  }
  return result;
}

int prepare(uint64_t workspaceBytes, uint64_t* bytes, Handle* executor,
            std::function<void()> compute) {
  *bytes = workspaceBytes;
  *executor = *unconsumed.insert(new Executor{workspaceBytes, std::move(compute)}).first;
  return 0;
}

int execute(const char* function, void* workspace, uint64_t bytes, Handle handle, Handle stream) {
  require(unconsumed.erase(static_cast<Executor*>(handle)) == 1, "an executor serves one run");
  const std::shared_ptr<Executor> executor(static_cast<Executor*>(handle));
  if (const int injected = enter(function)) return injected;
  require(bytes == executor->workspaceBytes &&
              (bytes == 0 ? workspace == nullptr : isDeviceMemory(workspace, bytes)),
          "the workspace is as large as was asked, or null");
  enqueue(stream, kKernelUs, [executor] {
    executor->compute();
    return 0;
  });
  return 0;
}

int prepareProduct(const Tensor* bias, const Tensor& a, const Tensor& b, const Tensor& out,
                   int8_t mathType, uint64_t* bytes, Handle* executor) {
  require(mathType == 0, "a product keeps its type");
  const int64_t depth = a.shape.back();
  const int64_t rows = out.shape.end()[-2];
  const int64_t columns = out.shape.back();
  if (a.type == 2 || a.type != b.type || (bias != nullptr && bias->type != a.type) ||
      b.shape.end()[-2] != depth)
    return failWith(kInvalid, "the operands do not go together");
  return prepare(0, bytes, executor, [=, &a, &b, &out] {
    const HostTensor left = read(a);
    const HostTensor right = read(b);
    const HostTensor addends = read(bias != nullptr ? *bias : b);
    std::vector<double> sums(saturatingProduct(out.shape));
    for (int64_t i = 0; i < std::ssize(sums); ++i) {
      const int64_t batch = i / columns / rows;
      const int64_t row = i / columns % rows;
      const int64_t column = i % columns;
      if (bias != nullptr) sums[i] = addends.at(column);
      for (int64_t k = 0; k < depth; ++k) {
        sums[i] +=
            left.at(batch * rows * depth + (a.isTransposed ? k * rows + row : row * depth + k)) *
            right.at(batch * depth * columns +
                     (b.isTransposed ? column * depth + k : k * columns + column));
      }
    }
    write(out, sums);
  });
}

}  // namespace

FAKE_API int aclnnMatmulGetWorkspaceSize(Handle a, Handle b, Handle out, int8_t mathType,
                                         uint64_t* bytes, Handle* executor) {
  FAKE_ENTER();
  return prepareProduct(nullptr, tensorAt(a), tensorAt(b), tensorAt(out), mathType, bytes,
                        executor);
}

FAKE_API int aclnnAddmmGetWorkspaceSize(Handle bias, Handle a, Handle b, Handle beta, Handle alpha,
                                        Handle out, int8_t mathType, uint64_t* bytes,
                                        Handle* executor) {
  FAKE_ENTER();
  require(*static_cast<float*>(beta) == 1 && *static_cast<float*>(alpha) == 1, "nothing is scaled");
  return prepareProduct(&tensorAt(bias), tensorAt(a), tensorAt(b), tensorAt(out), mathType, bytes,
                        executor);
}

FAKE_API int aclnnMeanGetWorkspaceSize(Handle x, Handle axes, bool keepsDims, int type, Handle out,
                                       uint64_t* bytes, Handle* executor) {
  FAKE_ENTER();
  Integers kept = tensorAt(x).shape;
  for (const int64_t axis : integersAt(axes)) kept[axis] = keepsDims ? 1 : -1;
  Integers shape = kept;
  std::erase(shape, -1);
  std::ranges::replace(kept, -1, 1);
  if (shape != tensorAt(out).shape || type != tensorAt(out).type)
    return failWith(kInvalid, "the output's shape or type is wrong");
  return prepare(4096, bytes, executor, [=] {
    const HostTensor values = read(tensorAt(x));
    std::vector<double> means(saturatingProduct(kept));
    const double count =
        static_cast<double>(values.spec().elements) / static_cast<double>(means.size());
    for (int64_t i = 0; i < values.spec().elements; ++i)
      means[indexWithin(kept, tensorAt(x).shape, i)] += values.at(i) / count;
    write(tensorAt(out), means);
  });
}

FAKE_API int aclnnExpandGetWorkspaceSize(Handle x, Handle shape, Handle out, uint64_t* bytes,
                                         Handle* executor) {
  FAKE_ENTER();
  if (tensorAt(x).type == 6 || tensorAt(x).type == 11)
    return failWith(kInvalid, "Expand has no INT16 or DOUBLE");
  if (integersAt(shape) != tensorAt(out).shape)
    return failWith(kInvalid, "the output's shape is wrong");
  return prepare(0, bytes, executor, [=] {
    const HostTensor values = read(tensorAt(x));
    const TensorSpec spec = specOf(tensorAt(out));
    const int64_t size = bytesOf(spec.type);
    for (int64_t i = 0; i < spec.elements; ++i) {
      std::memcpy(static_cast<std::byte*>(tensorAt(out).data) + i * size,
                  &values.bytes()[indexWithin(tensorAt(x).shape, tensorAt(out).shape, i) * size],
                  size);
    }
  });
}

FAKE_API int aclnnSplitWithSizeGetWorkspaceSize(Handle x, Handle sizes, int64_t axis, Handle list,
                                                uint64_t* bytes, Handle* executor) {
  FAKE_ENTER();
  const TensorList& outputs = *static_cast<TensorList*>(list);
  Integers shape = tensorAt(x).shape;
  int64_t rest = shape[axis];
  for (size_t i = 0; i < outputs.size(); ++i) {
    rest -= shape[axis] = integersAt(sizes).at(i);
    if (outputs[i]->shape != shape) return failWith(kInvalid, "an output's shape is wrong");
  }
  if (rest != 0) return failWith(kInvalid, "the sizes do not add up");
  return prepare(0, bytes, executor, [=, &outputs] {
    const auto* from = static_cast<const std::byte*>(tensorAt(x).data);
    const int64_t rows = saturatingProduct(std::span(shape).first(axis));
    for (int64_t row = 0; row < rows; ++row) {
      for (const Tensor* output : outputs) {
        const int64_t width = specOf(*output).bytes() / rows;
        std::memcpy(static_cast<std::byte*>(output->data) + row * width, from, width);
        from += width;
      }
    }
  });
}

FAKE_API int aclnnBincountGetWorkspaceSize(Handle x, Handle weights, int64_t leastLength,
                                           Handle out, uint64_t* bytes, Handle* executor) {
  FAKE_ENTER();
  if (tensorAt(x).shape.size() != 1) return failWith(kInvalid, "the input is not 1-D");
  return prepare(0, bytes, executor, [=] {
    const HostTensor values = read(tensorAt(x));
    const HostTensor addends = read(tensorAt(weights != nullptr ? weights : x));
    std::vector<double> sums(leastLength);
    for (int64_t i = 0; i < values.spec().elements; ++i) {
      require(values.at(i) >= 0 && values.at(i) < leastLength, "Bincount's values fit its output");
      sums[static_cast<size_t>(values.at(i))] += weights != nullptr ? addends.at(i) : 1;
    }
    write(tensorAt(out), sums);
  });
}

#define FAKE_SECOND_PHASE(name)                                                        \
  FAKE_API int name(void* workspace, uint64_t bytes, Handle executor, Handle stream) { \
    return execute(__func__, workspace, bytes, executor, stream);                      \
  }
FAKE_SECOND_PHASE(aclnnMatmul)
FAKE_SECOND_PHASE(aclnnAddmm)
FAKE_SECOND_PHASE(aclnnMean)
FAKE_SECOND_PHASE(aclnnExpand)
FAKE_SECOND_PHASE(aclnnSplitWithSize)
FAKE_SECOND_PHASE(aclnnBincount)

}  // namespace fake_cann
