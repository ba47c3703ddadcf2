// How the Ascend C headers of Tilescope's emulator describe a call to it.
#pragma once

#include <cstdint>

namespace ts_emu {

/// A place in the kernel's source.
struct Where {
  /// Null for an operator, or a call through a pointer, which cannot know its place.
  const char* file = nullptr;
  int line = 0;

  // It is no aggregate, so that a kernel's list in braces is never taken for one.
  constexpr explicit Where(const char* name = nullptr, int number = 0) : file(name), line(number) {}
  static constexpr Where here(const char* name = __builtin_FILE(), int number = __builtin_LINE()) {
    return Where(name, number);
  }
};

enum class Type : uint8_t {
  Half,
  BFloat,
  Float,
  Double,
  Int4,
  Int8,
  Int16,
  Int32,
  Int64,
  UInt8,
  UInt16,
  UInt32,
  UInt64,
  Bool,
  /// A pointer, which only `printf` takes.
  Pointer,
  Other
};

struct Element {
  Type type = Type::Other;
  int32_t bits = 8;
};

/// The units of a core, which run at the same time. `kIn` is MTE2, and `kOut` is MTE3.
enum Pipe : uint8_t { kScalar, kVector, kIn, kOut, kMte1, kCube, kFixpipe, kPipes };

enum class Space : uint8_t { None, Global, Ub, L1, L0A, L0B, L0C, Bias };

/// A mixed kernel has one cube core for two vector cores, of which the emulator runs the latter.
enum class KernelKind : uint8_t { Vector, Cube, Mixed };

/// A place in a memory.
struct Local {
  Space space = Space::None;
  /// The queue's buffer that it lies in, if any, and which AllocTensor of that buffer it is from.
  int32_t buffer = -1, lease = 0;
  /// The kernel chose the address itself, so the emulator cannot know what lies past `limit`.
  bool isPlacedByHand = false;
  /// In bytes. In global memory it is the host's address.
  int64_t address = 0;
  /// The end of the buffer.
  int64_t limit = 0;
  /// The tensor's own length, which is no bound.
  int64_t bits = 0;
  bool bypassesL2 = false;
};

struct Operand {
  /// Each repeat starts where the one before it ended.
  static constexpr int32_t kDense = -1;

  Local place;
  Element element;
  /// In blocks of 32 B, from start to start.
  int32_t blockStride = 1, repeatStride = kDense;
};

/// Which lanes a vector call works on.
struct Lanes {
  enum class Form : uint8_t {
    /// The call has no mask.
    None,
    /// The first `low` elements.
    Count,
    /// The first `low` lanes of each repeat.
    Leading,
    /// `low` and `high` have a bit for each lane.
    Chosen,
    /// As the mask register says.
    Register
  };

  Form form = Form::None;
  uint64_t low = 0, high = 0;
  int64_t repeats = 0;
};

/// A scalar argument, of any type.
struct Number {
  uint64_t bits = 0;
  Element element;
};

/// Each call takes its operands, and after the semicolon its numbers, in the order that is given.
enum class Op : uint8_t {
  // target, source; rows, bytes of a row, the source's gap and the target's gap in bytes
  CopyIn,
  CopyOut,
  CopyWithin,
  CopyOutPadded,
  // The same; then whether the value is given, the left and the right padding, the value
  CopyInPadded,
  // target in global memory; count, value
  InitOutput,

  // target, a, b
  Add,
  Sub,
  Mul,
  Div,
  Max,
  Min,
  And,
  Or,
  AddRelu,
  SubRelu,
  MulAddDst,
  FusedMulAdd,
  MulAddRelu,
  // target, a; the scalar, and for ShiftRight whether it rounds
  Adds,
  Muls,
  Maxs,
  Mins,
  Axpy,
  LeakyRelu,
  ShiftLeft,
  ShiftRight,
  // target, a
  Abs,
  Exp,
  Ln,
  Not,
  Reciprocal,
  Relu,
  Rsqrt,
  Sqrt,
  // target; value
  Duplicate,
  // target, source; RoundMode
  Cast,

  // bits, a, b; CMPMODE. With no bits, the result goes to the compare register.
  Compare,
  // bits, a; CMPMODE, the scalar
  CompareScalar,
  // target, bits, a, b; SELMODE, and the scalar if there is no b. With no bits, it reads the
  // compare register.
  Select,
  // bits
  GetCmpMask,
  SetCmpMask,

  // target, source, work; whether the index is wanted
  ReduceSum,
  ReduceMax,
  ReduceMin,
  // target, source; ReduceOrder. The target's repeat stride counts results, and not blocks.
  WholeReduceSum,
  WholeReduceMax,
  WholeReduceMin,
  BlockReduceSum,
  BlockReduceMax,
  BlockReduceMin,
  PairReduceSum,

  // target, source
  Brcb,
  Copy,
  // target, source, offsets; base
  Gather,
  Gatherb,
  // target, source, the pattern's bits; pattern if it has no bits, elements of a repeat or -1
  GatherMask,
  // target; first, step
  CreateVecIndex,
  ArithProgression,

  // target, temporary space, source; matrices, rows, columns
  Transpose,
  // 16 targets, 16 sources; whether each side uses its high half
  TransDataTo5HD,
  // target, scores, indices, work; whether all repeats are merged
  Sort32,
  Sort,
  // target, four lists; their four lengths, the valid bits, whether it stops at a list's end
  MrgSort,
  // values, indices, pairs
  Extract,

  // target, temporary space, a, b; a and b where they are scalars, a coefficient
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Asinh,
  Acosh,
  Atanh,
  Erf,
  Erfc,
  Log,
  Log2,
  Log10,
  Ceil,
  Floor,
  Trunc,
  Round,
  Frac,
  Sign,
  Sigmoid,
  Silu,
  Swish,
  Gelu,
  FasterGelu,
  SeriesExp,
  Power,
  Fmod,
  Xor,
  ClampMax,
  ClampMin,
  SwiGLU,
  GeGLU,

  // target, temporary space, source; the target's rows and columns, the source's rows and columns
  Broadcast,
  // target, temporary space, source; rows, columns, pitch, whether each column is reduced
  AxisSum,
  AxisMean,
  AxisMax,
  AxisMin,
  AxisProd,
  AxisAny,
  AxisAll,
  // The next five have the numbers rows, columns and pitch first.
  // target, temporary space, source, sums, maxima
  SoftMax,
  // target, no space, maxima; the maximum's bits, the value
  AdjustSoftMaxRes,
  // target, temporary space, source, gamma; epsilon
  RmsNorm,
  // target, temporary space, source, gamma, beta, means, spreads; epsilon, whether the spread is
  // the reciprocal of the standard deviation
  LayerNorm,

  // target, source; the members of Nd2NzParams
  CopyToFractals,
  // As CopyWithin
  CopyBias,
  // target, source; the first, how many, the source's stride, the target's gap, whether it
  // transposes
  LoadFractals,
  // The same, but the last is the gap between the two fractals of a square
  LoadSquares,
  // target, source; the source's height, the first row, rows, the first column, columns, whether it
  // transposes
  LoadWindow,
  // c, a, b, bias; the members of MmadParams
  Mmad,
  // target, source; matrices, rows, columns, the source's height, the target's pitch, the pitches
  // of
  // the source's and the target's matrices, whether it clamps, QuantMode_t, unitFlag
  Fixpipe,
  // a; the base block, the depths in L1, the buffers in L0, stepM, stepN, the bytes of a bias
  // element
  MatmulInit,
  // c, a, b, bias; rows, columns, depth, the pitches of c, a and b, whether a and b are transposed,
  // Atomic
  MatmulToUb,
  MatmulToGlobal,
};

inline constexpr int kOps = static_cast<int>(Op::MatmulToGlobal) + 1;

}  // namespace ts_emu
