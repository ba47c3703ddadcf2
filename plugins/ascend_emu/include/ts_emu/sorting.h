// Sorting and merging of pairs, each a score and an index in 8 B.
#pragma once

#include "ts_emu/masks.h"

namespace AscendC {

template <typename T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second,
                 const LocalTensor<T>& third, const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

struct MrgSort4Info {
  MrgSort4Info() = default;
  MrgSort4Info(const uint16_t lengths[4], bool suspends, uint16_t valid, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(suspends),
        validBit(valid),
        repeatTimes(repeats) {}

  uint16_t elementLengths[4] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint8_t repeatTimes = 1;
};

template <typename T>
void Sort32(const LocalTensor<T>& pairs, const LocalTensor<T>& scores,
            const LocalTensor<uint32_t>& indices, int32_t repeats, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Sort32,
                  {pairs.emuOperand(), scores.emuOperand(), indices.emuOperand()},
                  ts_emu::unmasked(repeats), {}, where);
}

template <typename T, bool kMergesAll>
void Sort(const LocalTensor<T>& pairs, const LocalTensor<T>& scores,
          const LocalTensor<uint32_t>& indices, const LocalTensor<T>& work, int32_t repeats,
          TS_HERE) {
  ts_emu::execute(
      ts_emu::Op::Sort,
      {pairs.emuOperand(), scores.emuOperand(), indices.emuOperand(), work.emuOperand()},
      ts_emu::unmasked(repeats), {ts_emu::whole(kMergesAll)}, where);
}

template <typename T>
void MrgSort(const LocalTensor<T>& pairs, const MrgSortSrcList<T>& lists, const MrgSort4Info& info,
             TS_HERE) {
  using ts_emu::whole;
  const uint16_t* lengths = info.elementLengths;
  ts_emu::execute(ts_emu::Op::MrgSort,
                  {pairs.emuOperand(), lists.src1.emuOperand(), lists.src2.emuOperand(),
                   lists.src3.emuOperand(), lists.src4.emuOperand()},
                  ts_emu::unmasked(info.repeatTimes),
                  {whole(lengths[0]), whole(lengths[1]), whole(lengths[2]), whole(lengths[3]),
                   whole(info.validBit), whole(info.ifExhaustedSuspension)},
                  where);
}
template <typename T, bool kSuspends = false>
void MrgSort(const LocalTensor<T>& pairs, const MrgSortSrcList<T>& lists, const uint16_t lengths[4],
             uint32_t taken[4], uint16_t validBit, int32_t repeats, TS_HERE) {
  MrgSort(pairs, lists, MrgSort4Info(lengths, kSuspends, validBit, repeats), where);
  for (int i = 0; kSuspends && i < 4; ++i) taken[i] = ts_emu::core->registers.merged[i];
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth) {
  const uint16_t* merged = ts_emu::core->registers.merged;
  first = merged[0];
  second = merged[1];
  third = merged[2];
  fourth = merged[3];
}

template <typename T>
void Extract(const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
             const LocalTensor<T>& pairs, int32_t repeats, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Extract,
                  {scores.emuOperand(), indices.emuOperand(), pairs.emuOperand()},
                  ts_emu::unmasked(repeats), {}, where);
}

/// Older chips pack the scores here. The 910B sorts them as they are.
template <typename T>
void Concat(LocalTensor<T>& packed, const LocalTensor<T>& scores, const LocalTensor<T>& /*work*/,
            int32_t /*repeats*/) {
  packed = scores;
}

template <typename T>
constexpr uint32_t GetSortLen(uint32_t count) {
  return 8 * count / sizeof(T);
}
template <typename T>
constexpr uint32_t GetSortOffset(uint32_t count) {
  return GetSortLen<T>(count);
}

}  // namespace AscendC
