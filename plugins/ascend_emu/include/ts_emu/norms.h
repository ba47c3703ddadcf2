// SoftMax, RmsNorm and LayerNorm over the rows of a matrix.
#pragma once

#include "ts_emu/maths.h"
#include "ts_emu/tilings.h"

namespace AscendC {

/// `srcM` rows lie `srcK` elements apart, and the first `oriSrcK` of each count.
struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

struct LayerNormPara {
  uint32_t aLength = 0, rLength = 0, rLengthWithPadding = 0;
};

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};

}  // namespace AscendC

namespace ts_emu {

inline constexpr AscendC::LayerNormConfig kUsualLayerNorm;

/// A chip works the tiling out again unless it fits the shape, so only the shape matters. A kernel
/// that gives none has set it on the source.
template <typename T>
void softMax(const AscendC::LocalTensor<T>& to, const Operand& sums, const Operand& maxima,
             const AscendC::LocalTensor<T>& from, const Operand& space,
             AscendC::SoftMaxShapeInfo shape, Where where) {
  if (const AscendC::ShapeInfo own = from.GetShapeInfo(); shape.srcM == 0 && own.shapeDim > 0) {
    shape = {1, own.shape[own.shapeDim - 1], 1, own.originalShape[own.originalShapeDim - 1]};
    for (int axis = 0; axis + 1 < own.shapeDim; ++axis) shape.srcM *= own.shape[axis];
  }
  execute(Op::SoftMax, {to.emuOperand(), space, from.emuOperand(), sums, maxima}, {},
          {whole(shape.srcM), whole(shape.oriSrcK), whole(shape.srcK)}, where);
}

}  // namespace ts_emu

namespace AscendC {

#define TS_SOFTMAX_HEADS \
  typename T, bool kReusesSource = false, bool kIsBasicBlock = false, bool kIsNz = false

template <TS_SOFTMAX_HEADS, typename U>
void SoftMax(const LocalTensor<T>& to, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
             const LocalTensor<T>& from, const ts_emu::Temporary& space,
             const SoftMaxTiling& /*tiling*/, const SoftMaxShapeInfo& shape = {}, TS_HERE) {
  if (kIsNz) ts_emu::core->refuse("SoftMax in the NZ format", where);
  ts_emu::softMax(to, sums.emuOperand(), maxima.emuOperand(), from, space.emuOperand(), shape,
                  where);
}
template <TS_SOFTMAX_HEADS, typename U>
void SoftMax(const LocalTensor<T>& to, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
             const LocalTensor<T>& from, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}, TS_HERE) {
  SoftMax<T, false, false, kIsNz>(to, sums, maxima, from, ts_emu::Temporary(), tiling, shape,
                                  where);
}
template <TS_SOFTMAX_HEADS>
void SoftMax(const LocalTensor<T>& to, const LocalTensor<T>& from, const ts_emu::Temporary& space,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, TS_HERE) {
  const LocalTensor<T> none;
  SoftMax<T, false, false, kIsNz>(to, none, none, from, space, tiling, shape, where);
}
template <TS_SOFTMAX_HEADS>
void SoftMax(const LocalTensor<T>& to, const LocalTensor<T>& from, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}, TS_HERE) {
  SoftMax<T, false, false, kIsNz>(to, from, ts_emu::Temporary(), tiling, shape, where);
}
#undef TS_SOFTMAX_HEADS

/// Returns whether it filled any row.
template <typename T, typename U>
bool AdjustSoftMaxRes(const LocalTensor<T>& result, const LocalTensor<U>& maxima, uint32_t bits,
                      ts_emu::Scalar<T> value, const SoftMaxShapeInfo& shape, TS_HERE) {
  using ts_emu::whole;
  return ts_emu::execute(ts_emu::Op::AdjustSoftMaxRes,
                         {result.emuOperand(), {}, maxima.emuOperand()}, {},
                         {whole(shape.srcM), whole(shape.srcK), whole(shape.srcK), whole(bits),
                          ts_emu::number(value)},
                         where) != 0;
}

template <typename T, bool kIsBasicBlock = false>
void RmsNorm(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& gamma,
             const ts_emu::Temporary& space, ts_emu::Scalar<T> epsilon, const RmsNormTiling& tiling,
             TS_HERE) {
  using ts_emu::whole;
  ts_emu::execute(ts_emu::Op::RmsNorm,
                  {to.emuOperand(), space.emuOperand(), from.emuOperand(), gamma.emuOperand()}, {},
                  {whole(int64_t{tiling.bLength} * tiling.sLength), whole(tiling.originalHLength),
                   whole(tiling.hLength), ts_emu::number(epsilon)},
                  where);
}
template <typename T, bool kIsBasicBlock = false>
void RmsNorm(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& gamma,
             ts_emu::Scalar<T> epsilon, const RmsNormTiling& tiling, TS_HERE) {
  RmsNorm(to, from, gamma, ts_emu::Temporary(), epsilon, tiling, where);
}

template <typename T, bool kReusesSource = false>
void LayerNorm(const LocalTensor<T>& to, const LocalTensor<T>& means,
               const LocalTensor<T>& variances, const LocalTensor<T>& from,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const ts_emu::Temporary& space, ts_emu::Scalar<T> epsilon,
               const LayerNormTiling& tiling, TS_HERE) {
  using ts_emu::whole;
  ts_emu::execute(ts_emu::Op::LayerNorm,
                  {to.emuOperand(), space.emuOperand(), from.emuOperand(), gamma.emuOperand(),
                   beta.emuOperand(), means.emuOperand(), variances.emuOperand()},
                  {},
                  {whole(int64_t{tiling.bLength} * tiling.sLength), whole(tiling.originalHLength),
                   whole(tiling.hLength), ts_emu::number(epsilon), whole(0)},
                  where);
}
template <typename T, bool kReusesSource = false>
void LayerNorm(const LocalTensor<T>& to, const LocalTensor<T>& means,
               const LocalTensor<T>& variances, const LocalTensor<T>& from,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, ts_emu::Scalar<T> epsilon,
               const LayerNormTiling& tiling, TS_HERE) {
  LayerNorm(to, means, variances, from, gamma, beta, ts_emu::Temporary(), epsilon, tiling, where);
}

template <typename U, typename T, bool kReusesSource = false,
          const LayerNormConfig& kConfig = ts_emu::kUsualLayerNorm>
void LayerNorm(const LocalTensor<T>& to, const LocalTensor<float>& means,
               const LocalTensor<float>& spreads, const LocalTensor<T>& from,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const ts_emu::Temporary& space, const LayerNormPara& shape,
               const LayerNormSeparateTiling& /*tiling*/, TS_HERE) {
  using ts_emu::whole;
  const auto unless = [](bool isLeftOut, const auto& tensor) {
    return isLeftOut ? ts_emu::Operand() : tensor.emuOperand();
  };
  ts_emu::execute(ts_emu::Op::LayerNorm,
                  {to.emuOperand(), space.emuOperand(), from.emuOperand(),
                   unless(kConfig.isNoGamma, gamma), unless(kConfig.isNoBeta, beta),
                   unless(kConfig.isOnlyOutput, means), unless(kConfig.isOnlyOutput, spreads)},
                  {},
                  {whole(shape.aLength), whole(shape.rLength), whole(shape.rLengthWithPadding),
                   ts_emu::number(epsilon), whole(kConfig.isOutputRstd)},
                  where);
}
template <typename U, typename T, bool kReusesSource = false,
          const LayerNormConfig& kConfig = ts_emu::kUsualLayerNorm>
void LayerNorm(const LocalTensor<T>& to, const LocalTensor<float>& means,
               const LocalTensor<float>& spreads, const LocalTensor<T>& from,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& shape, const LayerNormSeparateTiling& tiling, TS_HERE) {
  LayerNorm<U, T, false, kConfig>(to, means, spreads, from, gamma, beta, epsilon,
                                  ts_emu::Temporary(), shape, tiling, where);
}

}  // namespace AscendC
