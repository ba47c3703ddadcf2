// The Matmul object. The emulator multiplies each base block in place, where a chip's library moves
// it through L1 and L0, and in a mixed kernel asks a cube core to.
#pragma once

#include "ts_emu/queues.h"
#include "ts_emu/tilings.h"

enum class CubeFormat : uint8_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };

/// The configurations differ in how they copy, and not in what they compute.
struct MatmulConfig {
  bool doNorm = true, doMultiDataLoad = false;
  /// Allows a row pitch above 65535.
  bool intrinsicsCheck = false;
};

constexpr MatmulConfig GetNormalConfig(bool allowsLongRows = false) {
  return {true, false, allowsLongRows};
}
constexpr MatmulConfig GetMDLConfig(bool allowsLongRows = false) {
  return {false, true, allowsLongRows};
}
inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();

namespace AscendC {

template <TPosition kPosition, CubeFormat kFormat, typename Element, bool kMayTranspose = false>
struct MatmulType {
  static constexpr TPosition pos = kPosition;
  static constexpr CubeFormat format = kFormat;
  static constexpr bool isTrans = kMayTranspose;
  using T = Element;
};

template <typename AType, typename BType, typename CType, typename BiasType = CType,
          const MatmulConfig& kConfig = CFG_NORM>
class Matmul {
 public:
  using Output = typename CType::T;

  void Init(const TCubeTiling* tiling, TPipe* /*pipe*/ = nullptr, TS_HERE) {
    if (!kIsPlain<AType> || !kIsPlain<BType> || CType::format != CubeFormat::ND)
      ts_emu::core->refuse("Matmul on other inputs than ND in global memory", where);
    tiling_ = *tiling;
    SetOrgShape(tiling->M, tiling->N, tiling->Ka, tiling->Kb);
    SetTail(tiling->singleCoreM, tiling->singleCoreN, tiling->singleCoreK);
    ts_emu::executeWith(ts_emu::Op::MatmulInit, {a_}, where, tiling->baseM, tiling->baseN,
                        tiling->baseK, tiling->depthA1, tiling->depthB1, tiling->dbL0A,
                        tiling->dbL0B, tiling->dbL0C, tiling->stepM, tiling->stepN,
                        tiling->isBias != 0 ? sizeof(typename BiasType::T) : 0);
  }

  void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
  void SetOrgShape(int m, int n, int kOfA, int kOfB, int pitchOfC = 0) {
    wholeM_ = m;
    wholeN_ = n;
    kOfA_ = kOfA;
    kOfB_ = kOfB;
    pitchOfC_ = pitchOfC != 0 ? pitchOfC : n;
  }
  void SetTail(int m = -1, int n = -1, int k = -1) {
    if (m != -1) rows_ = m;
    if (n != -1) columns_ = n;
    if (k != -1) depth_ = k;
    next_ = 0;
  }
  void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }

  void SetTensorA(const GlobalTensor<typename AType::T>& a, bool isTransposed = false, TS_HERE) {
    checkTransposing<AType>(isTransposed, where);
    a_ = a.emuOperand();
    transposesA_ = isTransposed;
    next_ = 0;
  }
  void SetTensorB(const GlobalTensor<typename BType::T>& b, bool isTransposed = false, TS_HERE) {
    checkTransposing<BType>(isTransposed, where);
    b_ = b.emuOperand();
    transposesB_ = isTransposed;
    next_ = 0;
  }
  void SetBias(const GlobalTensor<typename BiasType::T>& bias, TS_HERE) {
    if (tiling_.isBias == 0) ts_emu::core->trap("tiling.isBias, which SetBias needs,", where);
    bias_ = bias.emuOperand();
  }
  void DisableBias() { bias_ = {}; }
  void ClearBias() { DisableBias(); }

  template <bool kWaits = true>
  bool Iterate(bool addsToLast = false, TS_HERE) {
    if (addsToLast) ts_emu::core->refuse("Iterate's partial sums", where);
    if (tiling_.baseM == 0)
      ts_emu::core->trap("the rule that REGIST_MATMUL_OBJ comes first", where);
    if (next_ >= blocksDown() * blocksAcross()) {
      next_ = 0;
      return false;
    }
    locate(next_++);
    return true;
  }

  template <bool kWaits = true>
  void GetTensorC(const ts_emu::Tensor<Output>& c, uint8_t atomic = 0, bool isSequential = false,
                  TS_HERE) {
    const int64_t rows = rows_ - row_ < tiling_.baseM ? rows_ - row_ : tiling_.baseM;
    const int64_t columns = columns_ - column_ < tiling_.baseN ? columns_ - column_ : tiling_.baseN;
    const int64_t pitchOfA = transposesA_ ? wholeM_ : kOfA_;
    const int64_t pitchOfB = transposesB_ ? kOfB_ : wholeN_;
    if (!kConfig.intrinsicsCheck && (pitchOfA > 65535 || pitchOfB > 65535))
      ts_emu::core->trap("intrinsicsCheck, which a row pitch above 65535 needs,", where);
    const bool isLocal = c.emuPlace.space != ts_emu::Space::Global;
    ts_emu::executeWith(
        isLocal ? ts_emu::Op::MatmulToUb : ts_emu::Op::MatmulToGlobal,
        {moved(c.emuOperand(), isSequential ? 0 : row_ * pitchOfC_ + column_),
         moved(a_, transposesA_ ? row_ : row_ * pitchOfA),
         moved(b_, transposesB_ ? column_ * pitchOfB : column_), moved(bias_, column_)},
        where, rows, columns, depth_, isSequential ? columns : pitchOfC_, pitchOfA, pitchOfB,
        transposesA_, transposesB_, atomic);
  }

  template <bool kWaits = true>
  void IterateAll(const ts_emu::Tensor<Output>& c, uint8_t atomic = 0, bool isSequential = false,
                  bool /*isAwaitedLater*/ = false, TS_HERE) {
    if (isSequential) ts_emu::core->refuse("IterateAll's sequential writes", where);
    for (next_ = 0; Iterate(false, where);) GetTensorC(c, atomic, false, where);
  }
  void WaitIterateAll() {}
  void End() { next_ = 0; }

 private:
  template <typename Type>
  static constexpr bool kIsPlain = Type::pos == TPosition::GM&& Type::format == CubeFormat::ND;

  template <typename Type>
  static void checkTransposing(bool isTransposed, ts_emu::Where where) {
    if (isTransposed != Type::isTrans && (isTransposed || sizeof(typename Type::T) != 2))
      ts_emu::core->trap("the rule that an operand is transposed as its MatmulType says", where);
  }

  static ts_emu::Operand moved(ts_emu::Operand operand, int64_t elements) {
    operand.place.address += elements * operand.element.bits / 8;
    return operand;
  }

  int64_t blocksDown() const { return (rows_ + tiling_.baseM - 1) / tiling_.baseM; }
  int64_t blocksAcross() const { return (columns_ + tiling_.baseN - 1) / tiling_.baseN; }

  /// Blocks come by groups of `stepN` columns, and within a group row by row; or with the roles
  /// swapped.
  void locate(int64_t index) {
    const bool isDown = tiling_.iterateOrder == 0;
    const int64_t step = isDown ? tiling_.stepN : tiling_.stepM;
    const int64_t length = isDown ? blocksDown() : blocksAcross();
    const int64_t first = index / (step * length) * step;
    const int64_t left = (isDown ? blocksAcross() : blocksDown()) - first;
    const int64_t width = left < step ? left : step;
    const int64_t along = (index - first * length) / width;
    const int64_t within = first + (index - first * length) % width;
    row_ = (isDown ? along : within) * tiling_.baseM;
    column_ = (isDown ? within : along) * tiling_.baseN;
  }

  TCubeTiling tiling_;
  ts_emu::Operand a_{{}, ts_emu::kElement<typename AType::T>}, b_, bias_;
  bool transposesA_ = false, transposesB_ = false;
  int64_t wholeM_ = 0, wholeN_ = 0, kOfA_ = 0, kOfB_ = 0, pitchOfC_ = 0;
  /// This core's part, the number of its next block, and the corner of the present one.
  int64_t rows_ = 0, columns_ = 0, depth_ = 0;
  int64_t next_ = 0, row_ = 0, column_ = 0;
};

template <typename AType, typename BType, typename CType, typename BiasType = CType,
          const MatmulConfig& kConfig = CFG_NORM>
using MatmulImpl = Matmul<AType, BType, CType, BiasType, kConfig>;

}  // namespace AscendC

namespace ts_emu {

inline void registerMatmuls(Where /*where*/) {}

template <typename Object, typename... Rest>
void registerMatmuls(Where where, Object& object, const TCubeTiling* tiling, Rest&&... rest) {
  object.Init(tiling, nullptr, where);
  registerMatmuls(where, rest...);
}

}  // namespace ts_emu

#define REGIST_MATMUL_OBJ(pipe, workspace, ...) \
  ::ts_emu::registerMatmuls(::ts_emu::Where::here(), __VA_ARGS__)
