// The cube core's basic calls: copies to L1, loads to L0, Mmad and Fixpipe.
#pragma once

#include "ts_emu/copies.h"

enum QuantMode_t : uint8_t {
  NoQuant,
  F322F16,
  F322BF16,
  // The emulator has none of these.
  DEQF16,
  VDEQF16,
  QF322B8_PRE,
  VQF322B8_PRE,
  REQ8,
  VREQ8
};

namespace AscendC {

// A chip's compiler narrows a constant in braces, so the constructors take any integer.

struct Nd2NzParams {
  constexpr Nd2NzParams() = default;
  constexpr Nd2NzParams(int64_t matrices, int64_t rows, int64_t columns, int64_t sourceMatrixPitch,
                        int64_t sourcePitch, int64_t height, int64_t rowStride, int64_t matrixPitch)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(sourceMatrixPitch),
        srcDValue(sourcePitch),
        dstNzC0Stride(height),
        dstNzNStride(rowStride),
        dstNzMatrixStride(matrixPitch) {}

  uint16_t ndNum = 0, nValue = 0, dValue = 0, srcNdMatrixStride = 0, srcDValue = 0;
  uint16_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct LoadData2DParams {
  constexpr LoadData2DParams() = default;
  constexpr LoadData2DParams(int64_t first, int64_t repeats, int64_t stride, int64_t id,
                             int64_t gap, bool transposes, int64_t mode)
      : startIndex(first),
        repeatTimes(repeats),
        srcStride(stride),
        sid(id),
        dstGap(gap),
        ifTranspose(transposes),
        addrMode(mode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint8_t sid = 0;
  uint16_t dstGap = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2dTransposeParams {
  constexpr LoadData2dTransposeParams() = default;
  constexpr LoadData2dTransposeParams(int64_t first, int64_t repeats, int64_t stride, int64_t gap,
                                      int64_t fractalGap, int64_t mode = 0)
      : startIndex(first),
        repeatTimes(repeats),
        srcStride(stride),
        dstGap(gap),
        dstFracGap(fractalGap),
        addrMode(mode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0;
  uint8_t addrMode = 0;
};

template <typename T>
struct LoadData3DParamsV2 {
  uint8_t padList[4] = {};
  uint16_t l1H = 0, l1W = 0, channelSize = 0;
  uint16_t kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
  uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1;
  uint8_t dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false, enSmallK = false;
  T padValue = T();
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

struct MmadParams {
  constexpr MmadParams() = default;
  constexpr MmadParams(int64_t rows, int64_t columns, int64_t depth, int64_t flag,
                       bool startsFromBias, bool startsFromZero)
      : m(rows),
        n(columns),
        k(depth),
        unitFlag(flag),
        cmatrixSource(startsFromBias),
        cmatrixInitVal(startsFromZero) {}

  uint16_t m = 0, n = 0, k = 0;
  uint8_t unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true, kDirectionAlign = false;
};

struct FixpipeParamsV220 {
  constexpr FixpipeParamsV220() = default;
  constexpr FixpipeParamsV220(int64_t columns, int64_t rows, int64_t height, int64_t pitch,
                              bool clamps, QuantMode_t rounding = NoQuant, int64_t scale = 0,
                              int64_t matrices = 1, int64_t sourceMatrixPitch = 0,
                              int64_t matrixPitch = 0, int64_t flag = 0)
      : nSize(columns),
        mSize(rows),
        srcStride(height),
        dstStride(pitch),
        reluEn(clamps),
        quantPre(rounding),
        deqScalar(scale),
        ndNum(matrices),
        srcNdStride(sourceMatrixPitch),
        dstNdStride(matrixPitch),
        unitFlag(flag) {}

  uint16_t nSize = 0, mSize = 0, srcStride = 0;
  uint32_t dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  int64_t deqScalar = 0;
  uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
  uint8_t unitFlag = 0;
};

template <typename T>
void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, const Nd2NzParams& params,
              TS_HERE) {
  ts_emu::executeWith(ts_emu::Op::CopyToFractals, {to.emuOperand(), from.emuOperand()}, where,
                      params.ndNum, params.nValue, params.dValue, params.srcNdMatrixStride,
                      params.srcDValue, params.dstNzC0Stride, params.dstNzNStride,
                      params.dstNzMatrixStride);
}

/// A bias of half, which widens on its way to the bias table.
template <typename T, typename = std::enable_if_t<std::is_same_v<T, half>>>
void DataCopy(const LocalTensor<float>& to, const LocalTensor<T>& from, const DataCopyParams& rows,
              TS_HERE) {
  ts_emu::copyRows(ts_emu::Op::CopyBias, to.emuOperand(), from.emuOperand(),
                   ts_emu::rowsOfBlocks(rows), where);
}

template <typename T>
void LoadData(const LocalTensor<T>& to, const LocalTensor<T>& from, const LoadData2DParams& params,
              TS_HERE) {
  if (params.addrMode != 0) ts_emu::core->refuse("loads with an addrMode", where);
  ts_emu::executeWith(ts_emu::Op::LoadFractals, {to.emuOperand(), from.emuOperand()}, where,
                      params.startIndex, params.repeatTimes, params.srcStride, params.dstGap,
                      params.ifTranspose);
}

template <typename T>
void LoadDataWithTranspose(const LocalTensor<T>& to, const LocalTensor<T>& from,
                           const LoadData2dTransposeParams& params, TS_HERE) {
  if (params.addrMode != 0) ts_emu::core->refuse("loads with an addrMode", where);
  ts_emu::executeWith(ts_emu::Op::LoadSquares, {to.emuOperand(), from.emuOperand()}, where,
                      params.startIndex, params.repeatTimes, params.srcStride, params.dstGap,
                      params.dstFracGap);
}

template <typename T, typename Padding>
void LoadData(const LocalTensor<T>& to, const LocalTensor<T>& from,
              const LoadData3DParamsV2<Padding>& params, TS_HERE) {
  const bool pads =
      (params.padList[0] | params.padList[1] | params.padList[2] | params.padList[3]) != 0;
  const bool slides =
      params.strideW != 1 || params.strideH != 1 || params.filterW != 1 || params.filterH != 1;
  if (pads || slides || params.enSmallK || params.filterSizeW || params.filterSizeH)
    ts_emu::core->refuse("loads for a convolution", where);
  ts_emu::executeWith(ts_emu::Op::LoadWindow, {to.emuOperand(), from.emuOperand()}, where,
                      int64_t{params.l1H} * params.l1W, params.mStartPt, params.mExtension,
                      params.kStartPt, params.kExtension, params.enTranspose);
}

template <typename Sum, typename A, typename B, typename Bias>
void Mmad(const LocalTensor<Sum>& c, const LocalTensor<A>& a, const LocalTensor<B>& b,
          const LocalTensor<Bias>& bias, const MmadParams& params, TS_HERE) {
  ts_emu::executeWith(ts_emu::Op::Mmad,
                      {c.emuOperand(), a.emuOperand(), b.emuOperand(), bias.emuOperand()}, where,
                      params.m, params.n, params.k, params.unitFlag, params.cmatrixSource,
                      params.cmatrixInitVal, params.kDirectionAlign);
}
template <typename Sum, typename A, typename B>
void Mmad(const LocalTensor<Sum>& c, const LocalTensor<A>& a, const LocalTensor<B>& b,
          const MmadParams& params, TS_HERE) {
  Mmad(c, a, b, LocalTensor<Sum>(), params, where);
}

template <typename T, typename Sum>
void Fixpipe(const GlobalTensor<T>& to, const LocalTensor<Sum>& from,
             const FixpipeParamsV220& params, TS_HERE) {
  if (params.quantPre > F322BF16) ts_emu::core->refuse("Fixpipe's quantisation", where);
  ts_emu::executeWith(ts_emu::Op::Fixpipe, {to.emuOperand(), from.emuOperand()}, where,
                      params.ndNum, params.mSize, params.nSize, params.srcStride, params.dstStride,
                      params.srcNdStride, params.dstNdStride, params.reluEn, params.quantPre,
                      params.unitFlag);
}

}  // namespace AscendC
