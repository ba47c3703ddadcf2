#include "bench.h"

KERNEL(copies_of_blocks) {
  const auto local = b.filled(64);
  DataCopy(local, b.x[3], 15);
  expectEach(local, 16, AT(i < 8 ? 3 + i : -1));
  DataCopy(local, b.x, {2, 1, 2, 1});
  expectEach(local, 24, AT(i < 8 ? i : i < 16 ? -1 : 8 + i));
  const auto other = b.filled(64);
  DataCopy(other, local, 24);
  DataCopyParams rows;
  rows.blockLen = 1;
  rows.blockCount = 2;
  rows.srcGap = 1;
  DataCopy(other[32], other, rows);
  PipeBarrier<PIPE_ALL>();
  DataCopy(b.y, other[32], 16);
  DataCopy(b.y[16], other, rows);
  DataCopy(b.y, other, 0);
  expectEach(b.y, 32, AT(i % 16 < 8 ? i % 16 : 16 + i % 16));
}

KERNEL(copies_with_padding) {
  const auto local = b.filled(32);
  const auto load = [&](const DataCopyPadExtParams<float>& padding) {
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(local, b.x[5], {2, 12, 4, 0, 0}, padding);
  };
  load({true, 0, 0, 7});
  expectAll(local, {5, 6, 7, 5, 5, 5, 5, 5, 9, 10, 11, 9});
  load({true, 1, 2, 0.5});
  expectAll(local, {0.5, 5, 6, 7, 0.5, 0.5, 0.5, 0.5, 0.5, 9});
  load({false, 0, 1, 0});
  assert(__builtin_isnan(local(3)));
  SetPadValue(2.0F);
  load({false, 0, 1, 0});
  expectAll(local, {5, 6, 7, 2, 2});
  DataCopyPad(local[16], b.x[1], {1, 4, 0, 0}, {true, 1, 0, 0x3f800000});
  expectAll(local[16], {1, 1, 1});
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(b.y, local, {2, 8, 0, 4, 0});
  DataCopyPad(b.y[2], local, DataCopyParams(1, 4, 0, 0));
  expectAll(b.y, {5, 6, 5, 9, 10});
}

KERNEL(atomic_copies) {
  const auto local = b.counting(8);
  InitOutput(b.y, 24, 3);
  SetAtomicAdd<float>();
  DataCopy(b.y, local, 8);
  SetAtomicMax<float>();
  DataCopy(b.y[8], local, 8);
  SetAtomicMin<float>();
  DataCopy(b.y[16], local, 8);
  DisableDmaAtomic();
  expectEach(b.y, 24, AT(i < 8 ? 3 + i : i < 16 ? max(3, i - 8) : min(3, i - 16)));
  InitGlobalMemory(b.y, 3, 1);
  Fill(b.y, 1, 2);
  DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(b.y);
  expectAll(b.y, {2, 1, 1, 6});
}

KERNEL(broadcasts) {
  const auto values = b.counting(16);
  const auto out = b.filled(256);
  Brcb(out, values, 2, {1, 8});
  expectEach(out, 128, AT(i / 8));
  const uint32_t wide[] = {3, 5};
  const uint32_t column[] = {3, 1};
  Broadcast<float, 2, 1>(out, values, wide, column);
  expectEach(out, 15, AT(i / 5));
  const uint32_t tall[] = {3, 8};
  const uint32_t row[] = {1, 8};
  BroadCast<float, 2, 0>(out, values, tall, row, b.filled<uint8_t>(64, 0));
  expectEach(out, 24, AT(i % 8));
  Broadcast<float, 1, 0>(out, values[8], &wide[1], row);
  expectAll(out, {8, 8, 8, 8, 8, 5});
}

KERNEL(masked_copies) {
  const auto values = b.counting(512);
  const auto out = b.filled(256);
  Copy(out, values, 12, 2, {1, 2, 2, 8});
  expectEach(out, 32, AT(i % 16 >= 12 ? -1 : i / 16 * 64 + i % 16 + (i % 16 >= 8 ? 8 : 0)));
  SetMaskCount();
  Copy(out, values, 70, 2, {1, 1, 16, 32});
  SetMaskNorm();
  expectEach(out, 256, AT(i % 128 >= 70 ? -1 : i / 128 * 256 + i % 128));
}

KERNEL(gathers) {
  const auto values = b.counting(256);
  const auto out = b.filled(256);
  const auto offsets = b.make<uint32_t>(128, AT(4 * (127 - i)));
  Gather(out, values, offsets, 8, 70);
  expectEach(out, 71, AT(i < 70 ? 129 - i : -1));
  Gather(out, values, offsets, 0, 2, 2, 1);
  expectAll(out, {127, 126, 127, 126, 125, 124, 123, 122, 63, 62});
  Gatherb(out, values, b.make<uint32_t>(8, AT(32 * (7 - i))), 1, {});
  expectEach(out, 64, AT((7 - i / 8) * 8 + i % 8));

  uint64_t kept = 0;
  const int steps[] = {2, 2, 4, 4, 4, 4, 1};
  const int firsts[] = {0, 1, 0, 1, 2, 3, 0};
  for (int pattern = 0; pattern < 7; ++pattern) {
    GatherMask(out, values, pattern + 1, false, 0, {1, 2, 8, 0}, kept);
    assert(kept == uint64_t(128 / steps[pattern]));
    expectEach(out, static_cast<int>(kept), AT(firsts[pattern] + i * steps[pattern]));
  }
  GatherMask(out, values, b.of<uint32_t>({1, 0, 0b110}), true, 66, {1, 2, 16, 0}, kept);
  assert(kept == 4);
  expectAll(out, {0, 65, 128, 193});
}

KERNEL(indices) {
  const auto out = b.filled<int32_t>(160);
  CreateVecIndex(out, -5, 130);
  expectEach(out, 131, AT(i < 130 ? i - 5 : -1));
  CreateVecIndex(out, 1, 2, 2, 1, 1);
  expectAll(out, {1, 2, -3, -2, -1, 0, 1, 2, 65, 66});
  const auto halves = b.filled<half>(16);
  ArithProgression(halves, 1, 0.5, 3);
  expectAll(halves, {1, 1.5, 2, -1});
  Arange(out, 10, -3, 70);
  expectEach(out, 70, AT(10 - 3 * i));
}

namespace {

template <typename T>
void transposeBlocksOf(const LocalTensor<T>& to, const LocalTensor<T>& from,
                       const TransDataTo5HDParams& params) {
  LocalTensor<T> targets[16];
  LocalTensor<T> sources[16];
  for (int i = 0; i < 16; ++i) {
    targets[i] = to[i * 32 / sizeof(T)];
    sources[i] = from[i * 32 / sizeof(T)];
  }
  TransDataTo5HD(targets, sources, params);
}

}  // namespace

KERNEL(transposes) {
  const auto square = b.counting<uint16_t>(512);
  const auto out = b.filled<uint16_t>(512, 0);
  Transpose(out, square, b.filled<uint8_t>(64, 0),
            {2, 3, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC});
  expectEach(out, 96, AT(i / 48 * 48 + i % 3 * 16 + i % 48 / 3));
  uint64_t targets[16];
  uint64_t sources[16];
  for (int i = 0; i < 16; ++i) {
    targets[i] = out.GetPhyAddr(16 * i);
    sources[i] = square[16 * i].GetPhyAddr();
  }
  TransDataTo5HD<uint16_t>(targets, sources, {false, false, 2, 16, 16});
  expectEach(out, 512, AT(i / 256 * 256 + i % 16 * 16 + i % 256 / 16));
  transposeBlocksOf(out, square, {false, false, 1, 0, 16});
  expectAll(out, {256, 272});
  Transpose(square, square);
  expectEach(square, 256, AT(i % 16 * 16 + i / 16));

  const auto floats = b.filled(128);
  transposeBlocksOf(floats, b.counting(128), {});
  expectEach(floats, 128, AT(i % 16 * 8 + i / 16));
  const auto bytes = b.filled<uint8_t>(512, 0);
  transposeBlocksOf(bytes, b.make<uint8_t>(512, AT(i / 32 + i % 32)), {true, true, 1, 0, 0});
  expectEach(bytes, 512, AT(i % 32 < 16 ? 0 : i % 32 + i / 32));
}

KERNEL(sorting) {
  const auto scores = b.make<float>(64, AT(i % 32 / 2));
  const auto order = b.counting<uint32_t>(64);
  const auto pairs = b.filled(GetSortLen<float>(64));
  const auto merged = b.filled(128);
  const auto values = b.filled(64);
  const auto positions = b.filled<uint32_t>(64, 0);
  Sort32(pairs, scores, order, 2);
  Extract(values, positions, pairs, 2);
  expectEach(values, 64, AT(15 - i % 32 / 2));
  expectAll(positions, {30, 31, 28, 29});

  const MrgSortSrcList<float> lists(pairs, pairs[GetSortOffset<float>(32)], pairs, pairs);
  const uint16_t lengths[] = {32, 32, 0, 0};
  MrgSort(merged, lists, MrgSort4Info(lengths, false, 3, 1));
  Extract(values, positions, merged, 2);
  expectEach(values, 64, AT(15 - i / 4));
  expectAll(positions, {30, 31, 62, 63, 28});
  const uint16_t uneven[] = {3, 32, 0, 0};
  uint32_t taken[4] = {};
  MrgSort<float, true>(merged, lists, uneven, taken, 3, 1);
  uint16_t counts[4] = {};
  GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
  assert(taken[0] == 3 && taken[1] == 2 && counts[1] == 2 && counts[2] == 0);

  LocalTensor<half> packed;
  const auto halfPairs = b.filled<half>(256);
  Concat(packed, b.make<half>(64, AT(i % 32 / 2)), halfPairs, 4);
  Sort<half, true>(halfPairs, packed, order, b.filled<half>(256), 2);
  Extract(packed, positions, halfPairs, 2);
  expectEach(packed, 64, AT(15 - i / 4));
  expectAll(positions, {30, 31, 62, 63, 28});
}
