#include "ascend_emu/vector_unit.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/arithmetic.h"
#include "base/half.h"

namespace tilescope::emu {
namespace {

using Kind = Finding::Kind;

constexpr std::array<const char*, 7> kTypeNames = {"half",    "bfloat16_t", "float",  "int16_t",
                                                   "int32_t", "uint32_t",   "int64_t"};

Message nameOf(Element element) {
  if (element.type == Type::Other) return {"a type of {} B", element.bytes};
  return Message::verbatim(kTypeNames[static_cast<size_t>(element.type)]);
}

template <typename T>
T load(const void* from, int64_t index) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(from) + index * sizeof(T), sizeof(T));
  return value;
}

template <typename T>
void store(std::byte* to, int64_t index, T value) {
  std::memcpy(to + index * sizeof(T), &value, sizeof(T));
}

float loadFloat(const void* from, Type type, int64_t index) {
  if (type == Type::Float) return load<float>(from, index);
  return (type == Type::Half ? float16ToFloat : bfloat16ToFloat)(load<uint16_t>(from, index));
}

void storeFloat(std::byte* to, Type type, int64_t index, float value) {
  if (type == Type::Float) return store(to, index, value);
  store(to, index, (type == Type::Half ? floatToFloat16 : floatToBfloat16)(value));
}

constexpr std::array kOperationNames = {"Duplicate", "Add",  "Sub",  "Mul", "Div", "Max",
                                        "Min",       "Adds", "Muls", "Abs", "Exp", "Sqrt"};

template <typename T>
T resultOf(Operation operation, T a, T b) {
  switch (operation) {
    case Operation::Sub: return a - b;
    case Operation::Mul:
    case Operation::Muls: return a * b;
    case Operation::Div: return a / b;
    case Operation::Max: return std::max(a, b);
    case Operation::Min: return std::min(a, b);
    case Operation::Abs: return std::abs(a);
    case Operation::Exp: return std::exp(a);
    case Operation::Sqrt: return std::sqrt(a);
    default: return a + b;
  }
}

/// `to[i] = a[i] op b[i * stride]`. Integers wrap.
void combine(std::byte* to, const void* a, const void* b, int64_t stride, Type type, int64_t count,
             Operation op) {
  for (int64_t i = 0; i < count; ++i) {
    if (type == Type::Int16) {
      store<int16_t>(to, i,
                     resultOf<int64_t>(op, load<int16_t>(a, i), load<int16_t>(b, i * stride)));
    } else if (type == Type::Int32) {
      store<int32_t>(to, i,
                     resultOf<int64_t>(op, load<int32_t>(a, i), load<int32_t>(b, i * stride)));
    } else {
      storeFloat(to, type, i, resultOf(op, loadFloat(a, type, i), loadFloat(b, type, i * stride)));
    }
  }
}

/// A chip's order is not documented; this one is as good as any.
float sumInPairs(const std::byte* values, Type type, int64_t first, int64_t count) {
  if (count == 1) return loadFloat(values, type, first);
  const float sum = sumInPairs(values, type, first, count / 2) +
                    sumInPairs(values, type, first + count / 2, count - count / 2);
  return type == Type::Half ? float16ToFloat(floatToFloat16(sum)) : sum;
}

void checkCast(const VectorCall& call, Where where) {
  const bool widens = call.target.type == Type::Float;
  requireType("Cast", widens ? call.source : call.target, {Type::Half, Type::BFloat}, where);
  requireType("Cast", widens ? call.target : call.source, {Type::Float}, where);
  if (widens == call.roundsToNearest)
    throw Finding{Kind::BadArgument, where, "widen with CAST_NONE, and narrow with CAST_RINT"};
}

}  // namespace

void requireType(const char* instruction, Element element, std::initializer_list<Type> types,
                 Where where) {
  if (std::ranges::count(types, element.type) > 0) return;
  throw Finding{
      Kind::UnsupportedType, where, {"{} does not take {}", instruction, nameOf(element)}};
}

bool storesWholeBlock(const VectorCall& call) {
  constexpr int64_t kVectorBytes = 256;
  const int64_t bytes = call.count * call.target.bytes;
  return call.operation == Operation::ReduceSum && bytes > kVectorBytes &&
         bytes <= 4 * kVectorBytes;
}

void addTo(std::byte* sums, const std::byte* values, Element element, int64_t count) {
  combine(sums, sums, values, 1, element.type, count, Operation::Add);
}

void runVectorCall(const VectorCall& call, UnifiedBuffer& ub, Where where) {
  const int64_t count = call.count;
  const Type type = call.target.type;
  const int64_t width = call.target.bytes;
  if (count < 1) throw Finding{Kind::BadArgument, where, {"a vector call has {} elements", count}};
  const auto operand = [&](Local place, int64_t bytes, bool writes) {
    ub.checkAligned(place, where);
    return ub.touch(place, bytes, writes, where);
  };
  const auto first = [&] { return operand(call.first, count * call.source.bytes, false); };
  const auto target = [&] { return operand(call.to, count * width, true); };
  switch (call.operation) {
    case Operation::Duplicate: {
      if (width != 2 && width != 4) requireType("Duplicate", call.target, {}, where);
      std::byte* to = target();
      for (int64_t i = 0; i < count; ++i) std::memcpy(to + i * width, call.scalar, width);
      break;
    }
    default: {
      const Operation op = call.operation;
      const char* name = kOperationNames[static_cast<size_t>(op)];
      if (op == Operation::Div || op >= Operation::Abs) {
        requireType(name, call.target, {Type::Half, Type::Float}, where);
      }
      requireType(name, call.target, {Type::Half, Type::Float, Type::Int16, Type::Int32}, where);
      const std::byte* a = first();
      const void* b = call.scalar != nullptr ? call.scalar
                      : op >= Operation::Abs ? a
                                             : operand(call.second, count * width, false);
      combine(target(), a, b, call.scalar != nullptr ? 0 : 1, type, count, op);
      break;
    }
    case Operation::Cast: {
      checkCast(call, where);
      const std::byte* from = first();
      std::byte* to = target();
      for (int64_t i = 0; i < count; ++i)
        storeFloat(to, type, i, loadFloat(from, call.source.type, i));
      break;
    }
    case Operation::ReduceSum: {
      constexpr int64_t kRepeatBytes = 256;
      requireType("ReduceSum", call.target, {Type::Half, Type::Float}, where);
      const float sum = sumInPairs(first(), type, 0, count);
      const int64_t workBytes = alignUp(ceilDiv(count * width, kRepeatBytes) * width, kBlockBytes);
      std::fill_n(operand(call.second, workBytes, true), workBytes, kPoison);
      storeFloat(ub.touch(call.to, width, true, where), type, 0, sum);
    }
  }
}

}  // namespace tilescope::emu
