// Transposes of matrices, and of 16 blocks.
#pragma once

#include "ts_emu/masks.h"

namespace AscendC {

enum class TransposeType : uint8_t {
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW
};

struct TransposeParamsExt {
  uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams() = default;
  constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRep,
                                 uint16_t srcRep)
      : dstHighHalf(dstHigh),
        srcHighHalf(srcHigh),
        repeatTimes(repeats),
        dstRepStride(dstRep),
        srcRepStride(srcRep) {}

  bool dstHighHalf = false, srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0, srcRepStride = 0;
};

}  // namespace AscendC

namespace ts_emu {

template <typename T>
Local blockAt(const AscendC::LocalTensor<T>& tensor) {
  return tensor.emuPlace;
}

/// From GetPhyAddr, which keeps no bound.
inline Local blockAt(uint64_t address) {
  const auto offset = static_cast<int64_t>(address - reinterpret_cast<uint64_t>(core->ubStart()));
  return {Space::Ub, -1, 0, true, offset, INT32_MAX};
}

template <typename T, typename Block>
void transposeBlocks(const Block* targets, const Block* sources,
                     const AscendC::TransDataTo5HDParams& params, Where where) {
  constexpr int kBlocks = AscendC::NCHW_CONV_ADDR_LIST_SIZE;
  Operand blocks[2 * kBlocks];
  for (int i = 0; i < kBlocks; ++i) {
    blocks[i] = {blockAt(targets[i]), kElement<T>, 1, params.dstRepStride};
    blocks[kBlocks + i] = {blockAt(sources[i]), kElement<T>, 1, params.srcRepStride};
  }
  core->execute(Op::TransDataTo5HD, blocks, 2 * kBlocks, unmasked(params.repeatTimes),
                {whole(params.dstHighHalf), whole(params.srcHighHalf)}, where);
}

}  // namespace ts_emu

namespace AscendC {

template <typename T>
void Transpose(const LocalTensor<T>& to, const LocalTensor<T>& from, TS_HERE) {
  using ts_emu::whole;
  ts_emu::execute(ts_emu::Op::Transpose, {to.emuOperand(), {}, from.emuOperand()}, {},
                  {whole(1), whole(16), whole(16)}, where);
}
template <typename T>
void Transpose(const LocalTensor<T>& to, const LocalTensor<T>& from,
               const LocalTensor<uint8_t>& space, const TransposeParamsExt& shape, TS_HERE) {
  using ts_emu::whole;
  if (shape.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) return Transpose(to, from, where);
  const int64_t plane = int64_t{shape.hSize} * shape.wSize;
  const bool movesChannelsLast = shape.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
  ts_emu::execute(ts_emu::Op::Transpose, {to.emuOperand(), space.emuOperand(), from.emuOperand()},
                  {},
                  {whole(shape.nSize), whole(movesChannelsLast ? shape.cSize : plane),
                   whole(movesChannelsLast ? plane : shape.cSize)},
                  where);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> targets[], const LocalTensor<T> sources[],
                    const TransDataTo5HDParams& params, TS_HERE) {
  ts_emu::transposeBlocks<T>(targets, sources, params, where);
}
template <typename T>
void TransDataTo5HD(const uint64_t targets[], const uint64_t sources[],
                    const TransDataTo5HDParams& params, TS_HERE) {
  ts_emu::transposeBlocks<T>(targets, sources, params, where);
}

}  // namespace AscendC
