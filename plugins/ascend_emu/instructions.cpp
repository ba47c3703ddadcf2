// The instruction table: each call's pipe, the types that it takes, and what it computes.

#include <algorithm>
#include <cmath>

#include "ascend_emu/calls/calls.h"

namespace tilescope::emu {
namespace {

constexpr TypeSet kFloats = {Type::Half, Type::Float};
constexpr TypeSet kNumbers = kFloats | TypeSet{Type::Int16, Type::Int32};
constexpr TypeSet kShorts = {Type::Int16, Type::UInt16};
constexpr TypeSet kIntegers = kShorts | TypeSet{Type::Int32, Type::UInt32};
constexpr TypeSet kBytes = {Type::Int8, Type::UInt8, Type::Bool};
constexpr TypeSet kTwoBytes = kShorts | TypeSet{Type::Half, Type::BFloat};
constexpr TypeSet kTwoOrFourBytes = kTwoBytes | kIntegers | kFloats;
constexpr TypeSet kUpToFourBytes = kTwoOrFourBytes | kBytes;
constexpr TypeSet kAny =
    kUpToFourBytes | TypeSet{Type::Int4, Type::Int64, Type::UInt64, Type::Double, Type::Other};
constexpr TypeSet kFactors = kFloats | TypeSet{Type::BFloat, Type::Int8, Type::Int4};
constexpr TypeSet kSums = {Type::Float, Type::Int32};

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double gelu(double x) { return x * logistic(1.5957691216 * (x + 0.044715 * x * x * x)); }

int64_t wholePower(int64_t base, int64_t exponent) {
  if (exponent < 0) return std::abs(base) != 1 ? 0 : exponent % 2 == 0 ? 1 : base;
  uint64_t result = 1;
  for (uint64_t factor = base; exponent > 0; exponent /= 2, factor *= factor) {
    if (exponent % 2 != 0) result *= factor;
  }
  return static_cast<int64_t>(result);
}

// A formula is an expression in a, b and c.
#define TS_OF(T, value) \
  []([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T c) -> T { return value; }
#define TS_REAL(value) (Formula{TS_OF(double, value), nullptr})
#define TS_WHOLE(value) (Formula{nullptr, TS_OF(int64_t, value)})
#define TS_BOTH(value) (Formula{TS_OF(double, value), TS_OF(int64_t, value)})
#define TS_VECTOR(name, ...) \
  Instruction { Op::name, #name, kVector, __VA_ARGS__ }

constexpr Formula kSum = TS_BOTH(a + b);
constexpr Formula kProduct = TS_BOTH((a * b));
constexpr Formula kMaximum = TS_BOTH(std::max(a, b));
constexpr Formula kMinimum = TS_BOTH(std::min(a, b));

constexpr std::array<Instruction, kOps> kInstructions = {
    Instruction{Op::CopyIn, "DataCopy", kIn, kAny, copyIn},
    Instruction{Op::CopyOut, "DataCopy", kOut, kAny, copyOut},
    Instruction{Op::CopyWithin, "DataCopy", kVector, kAny, copyWithin},
    Instruction{Op::CopyOutPadded, "DataCopyPad", kOut, kAny, copyOut},
    Instruction{Op::CopyInPadded, "DataCopyPad", kIn, kAny, copyIn},
    Instruction{Op::InitOutput, "InitOutput", kOut, kAny, initOutput},

    TS_VECTOR(Add, kNumbers, mapLanes, kSum),
    TS_VECTOR(Sub, kNumbers, mapLanes, TS_BOTH(a - b)),
    TS_VECTOR(Mul, kNumbers, mapLanes, kProduct),
    TS_VECTOR(Div, kFloats, mapLanes, TS_REAL(a / b)),
    TS_VECTOR(Max, kNumbers, mapLanes, kMaximum),
    TS_VECTOR(Min, kNumbers, mapLanes, kMinimum),
    TS_VECTOR(And, kTwoOrFourBytes, mapBits, TS_WHOLE((a & b))),
    TS_VECTOR(Or, kTwoOrFourBytes, mapBits, TS_WHOLE(a | b)),
    TS_VECTOR(AddRelu, kFloats | TypeSet{Type::Int16}, mapLanes, TS_BOTH(a + b > 0 ? a + b : 0)),
    TS_VECTOR(SubRelu, kFloats | TypeSet{Type::Int16}, mapLanes, TS_BOTH(a - b > 0 ? a - b : 0)),
    TS_VECTOR(MulAddDst, kFloats, accumulateLanes, TS_REAL(c + a * b)),
    TS_VECTOR(FusedMulAdd, kFloats, accumulateLanes, TS_REAL(b + a * c)),
    TS_VECTOR(MulAddRelu, kFloats, accumulateLanes, TS_REAL(std::max(b + a * c, 0.0))),
    TS_VECTOR(Adds, kNumbers, mapLanes, kSum),
    TS_VECTOR(Muls, kNumbers, mapLanes, kProduct),
    TS_VECTOR(Maxs, kNumbers, mapLanes, kMaximum),
    TS_VECTOR(Mins, kNumbers, mapLanes, kMinimum),
    TS_VECTOR(Axpy, kFloats, accumulateLanes, TS_REAL(c + a * b)),
    TS_VECTOR(LeakyRelu, kFloats, mapLanes, TS_REAL(a < 0 ? a * b : a)),
    TS_VECTOR(ShiftLeft, kIntegers, shiftLanes, TS_WHOLE(a << b)),
    TS_VECTOR(ShiftRight, kIntegers, shiftLanes, TS_WHOLE((a >> b) + (c & (2 * a) >> b))),
    TS_VECTOR(Abs, kFloats, mapLanes, TS_REAL(std::abs(a))),
    TS_VECTOR(Exp, kFloats, mapLanes, TS_REAL(std::exp(a))),
    TS_VECTOR(Ln, kFloats, mapLanes, TS_REAL(std::log(a))),
    TS_VECTOR(Not, kShorts, mapLanes, TS_WHOLE(~a)),
    TS_VECTOR(Reciprocal, kFloats, mapLanes, TS_REAL(1 / a)),
    TS_VECTOR(Relu, kFloats | TypeSet{Type::Int32}, mapLanes, TS_BOTH(a < 0 ? 0 : a)),
    TS_VECTOR(Rsqrt, kFloats, mapLanes, TS_REAL(1 / std::sqrt(a))),
    TS_VECTOR(Sqrt, kFloats, mapLanes, TS_REAL(std::sqrt(a))),
    TS_VECTOR(Duplicate, kTwoOrFourBytes, duplicate),
    TS_VECTOR(Cast, kAny, castLanes),

    TS_VECTOR(Compare, kAny, compareLanes),
    TS_VECTOR(CompareScalar, kAny, compareLanes),
    TS_VECTOR(Select, kFloats, selectLanes),
    TS_VECTOR(GetCmpMask, kAny, moveCompareBits),
    TS_VECTOR(SetCmpMask, kAny, moveCompareBits),

    TS_VECTOR(ReduceSum, kFloats, sumTensor, kSum),
    TS_VECTOR(ReduceMax, kFloats, findExtreme, kMaximum),
    TS_VECTOR(ReduceMin, kFloats, findExtreme, kMinimum),
    TS_VECTOR(WholeReduceSum, kFloats, reduceRepeats, kSum),
    TS_VECTOR(WholeReduceMax, kFloats, reduceRepeats, kMaximum),
    TS_VECTOR(WholeReduceMin, kFloats, reduceRepeats, kMinimum),
    TS_VECTOR(BlockReduceSum, kFloats, reduceBlocks, kSum),
    TS_VECTOR(BlockReduceMax, kFloats, reduceBlocks, kMaximum),
    TS_VECTOR(BlockReduceMin, kFloats, reduceBlocks, kMinimum),
    TS_VECTOR(PairReduceSum, kFloats, reducePairs, kSum),

    TS_VECTOR(Brcb, kTwoOrFourBytes, broadcastBlocks),
    TS_VECTOR(Copy, kTwoOrFourBytes, copyLanes),
    TS_VECTOR(Gather, kTwoOrFourBytes, gatherLanes),
    TS_VECTOR(Gatherb, kTwoOrFourBytes, gatherBlocks),
    TS_VECTOR(GatherMask, kTwoOrFourBytes, gatherByMask),
    TS_VECTOR(CreateVecIndex, kNumbers, countUp),
    TS_VECTOR(ArithProgression, kNumbers, countUp),

    TS_VECTOR(Transpose, kUpToFourBytes, transpose),
    TS_VECTOR(TransDataTo5HD, kUpToFourBytes, transposeBlocks),
    TS_VECTOR(Sort32, kFloats, sortPairs),
    TS_VECTOR(Sort, kFloats, sortPairs),
    TS_VECTOR(MrgSort, kFloats, mergePairs),
    TS_VECTOR(Extract, kFloats, extractPairs),

    TS_VECTOR(Sin, kFloats, calculate, TS_REAL(std::sin(a))),
    TS_VECTOR(Cos, kFloats, calculate, TS_REAL(std::cos(a))),
    TS_VECTOR(Tan, kFloats, calculate, TS_REAL(std::tan(a))),
    TS_VECTOR(Asin, kFloats, calculate, TS_REAL(std::asin(a))),
    TS_VECTOR(Acos, kFloats, calculate, TS_REAL(std::acos(a))),
    TS_VECTOR(Atan, kFloats, calculate, TS_REAL(std::atan(a))),
    TS_VECTOR(Sinh, kFloats, calculate, TS_REAL(std::sinh(a))),
    TS_VECTOR(Cosh, kFloats, calculate, TS_REAL(std::cosh(a))),
    TS_VECTOR(Tanh, kFloats, calculate, TS_REAL(std::tanh(a))),
    TS_VECTOR(Asinh, kFloats, calculate, TS_REAL(std::asinh(a))),
    TS_VECTOR(Acosh, kFloats, calculate, TS_REAL(std::acosh(a))),
    TS_VECTOR(Atanh, kFloats, calculate, TS_REAL(std::atanh(a))),
    TS_VECTOR(Erf, kFloats, calculate, TS_REAL(std::erf(a))),
    TS_VECTOR(Erfc, kFloats, calculate, TS_REAL(std::erfc(a))),
    TS_VECTOR(Log, kFloats, calculate, TS_REAL(std::log(a))),
    TS_VECTOR(Log2, kFloats, calculate, TS_REAL(std::log2(a))),
    TS_VECTOR(Log10, kFloats, calculate, TS_REAL(std::log10(a))),
    TS_VECTOR(Ceil, kFloats, calculate, TS_REAL(std::ceil(a))),
    TS_VECTOR(Floor, kFloats, calculate, TS_REAL(std::floor(a))),
    TS_VECTOR(Trunc, kFloats, calculate, TS_REAL(std::trunc(a))),
    TS_VECTOR(Round, kFloats, calculate, TS_REAL(std::nearbyint(a))),
    TS_VECTOR(Frac, kFloats, calculate, TS_REAL(a - std::trunc(a))),
    TS_VECTOR(Sign, kFloats, calculate, TS_REAL((a > 0) - (a < 0))),
    TS_VECTOR(Sigmoid, kFloats, calculate, TS_REAL(logistic(a))),
    TS_VECTOR(Silu, kFloats, calculate, TS_REAL((a * logistic(a)))),
    TS_VECTOR(Swish, kFloats, calculate, TS_REAL((a * logistic(c * a)))),
    TS_VECTOR(Gelu, kFloats, calculate, TS_REAL(gelu(a))),
    TS_VECTOR(FasterGelu, kFloats, calculate, TS_REAL((a * logistic(1.702 * a)))),
    Instruction{Op::SeriesExp, "Exp", kVector, kFloats, calculate, TS_REAL(std::exp(a))},
    TS_VECTOR(Power, kFloats | TypeSet{Type::Int32}, calculate,
              Formula{TS_OF(double, std::pow(a, b)), TS_OF(int64_t, wholePower(a, b))}),
    TS_VECTOR(Fmod, kFloats, calculate, TS_REAL(std::fmod(a, b))),
    TS_VECTOR(Xor, kShorts, calculate, TS_WHOLE(a ^ b)),
    TS_VECTOR(ClampMax, kFloats, calculate, kMinimum),
    TS_VECTOR(ClampMin, kFloats, calculate, kMaximum),
    TS_VECTOR(SwiGLU, kFloats, calculate, TS_REAL((a * b * logistic(c * b)))),
    TS_VECTOR(GeGLU, kFloats, calculate, TS_REAL((a * gelu(b)))),

    TS_VECTOR(Broadcast, kUpToFourBytes, broadcast),
    Instruction{Op::AxisSum, "Sum", kVector, kFloats, reduceAxis, kSum},
    Instruction{Op::AxisMean, "Mean", kVector, kFloats, reduceAxis, kSum},
    Instruction{Op::AxisMax, "ReduceMax", kVector, kFloats, reduceAxis, kMaximum},
    Instruction{Op::AxisMin, "ReduceMin", kVector, kFloats, reduceAxis, kMinimum},
    Instruction{Op::AxisProd, "ReduceProd", kVector, kFloats, reduceAxis, kProduct},
    Instruction{Op::AxisAny, "ReduceAny", kVector, kFloats | kBytes, reduceAxis,
                TS_REAL(a != 0 || b != 0)},
    Instruction{Op::AxisAll, "ReduceAll", kVector, kFloats | kBytes, reduceAxis,
                TS_REAL(a != 0 && b != 0)},
    TS_VECTOR(SoftMax, kFloats, softMax),
    TS_VECTOR(AdjustSoftMaxRes, kFloats, adjustSoftMax),
    TS_VECTOR(RmsNorm, kFloats, normalise),
    TS_VECTOR(LayerNorm, kFloats, normalise),

    Instruction{Op::CopyToFractals, "DataCopy", kIn, kUpToFourBytes | TypeSet{Type::Int4},
                copyToFractals},
    Instruction{Op::CopyBias, "DataCopy", kMte1, kSums, copyBias},
    Instruction{Op::LoadFractals, "LoadData", kMte1, kFactors, loadFractals},
    Instruction{Op::LoadSquares, "LoadDataWithTranspose", kMte1, kFactors, loadSquares},
    Instruction{Op::LoadWindow, "LoadData", kMte1, kFactors, loadWindow},
    Instruction{Op::Mmad, "Mmad", kCube, kSums, multiplyBlocks},
    Instruction{Op::Fixpipe, "Fixpipe", kFixpipe, kSums | kFactors, drainSums},
    Instruction{Op::MatmulInit, "Matmul", kScalar, kFactors, checkMatmulTiling},
    Instruction{Op::MatmulToUb, "Matmul", kIn, kSums | kFactors, multiplyInPlace},
    Instruction{Op::MatmulToGlobal, "Matmul", kFixpipe, kSums | kFactors, multiplyInPlace},
};

#undef TS_VECTOR
#undef TS_BOTH
#undef TS_WHOLE
#undef TS_REAL
#undef TS_OF

static_assert(std::ranges::adjacent_find(kInstructions, std::greater_equal(), &Instruction::op) ==
                  kInstructions.end(),
              "each Op has one row, in its order");

}  // namespace

const Instruction& instructionOf(Op op) { return kInstructions.at(static_cast<size_t>(op)); }

}  // namespace tilescope::emu
