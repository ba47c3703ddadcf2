#include "bench.h"

KERNEL(whole_tensors) {
  const auto values = b.counting(320);
  const auto out = b.filled(16);
  const auto work = b.filled(64);
  ReduceSum(out[3], values, work, 300);
  expectAll(out, {-1, -1, -1, 299 * 150, -1});
  expectEach(work, 64, AT(-1));
  assert(GetAccVal<float>() == 299 * 150 && GetReduceRepeatSumSpr<float>() == 299 * 150);
  ReduceSum(out, values, work, 2, 3, 1);
  expectAll(out, {0 + 1 + 8 + 9 + 16 + 17});

  values.SetValue(70, 1000);
  values.SetValue(200, 1000);
  ReduceMax(out, values, work, 320, true);
  expectAll(out, {1000});
  expectAll(out.ReinterpretCast<uint32_t>()[1], {70});
  ReduceMin(out, values[8], work, 64, 2, 8);
  expectAll(out, {8});

  // In a tree, the two ones meet before either is lost beside 2048.
  const auto halves = b.of<half>({2048, 0, 1, 1});
  ReduceSum(halves, halves, halves, 4);
  expectAll(halves, {2050});
}

KERNEL(each_repeat) {
  const auto values = b.counting(192);
  const auto out = b.filled(16);
  const auto bits = out.ReinterpretCast<uint32_t>();
  WholeReduceSum(out, values, 3, 3, 2, 1, 8);
  expectAll(out, {3, -1, 195, -1, 387});
  RepeatReduceSum(out, values, 2, 2, 0, 1, 1, 1);
  expectAll(out, {1, 17});
  WholeReduceMax(out, values, 5, 2, 1, 1, 8);
  assert(out(0) == 4 && bits(1) == 4 && out(2) == 68 && bits(3) == 4);
  WholeReduceMin(out, values, 5, 2, 1, 1, 8, ReduceOrder::ORDER_INDEX_VALUE);
  assert(bits(0) == 0 && out(1) == 0 && bits(2) == 0 && out(3) == 64);
  ReduceRepeat<ReduceType::MAX>(out, values, 7, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
  expectAll(out, {6, 70});
  WholeReduceMax(out, values, 9, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX);
  expectAll(bits, {8, 8});
}

KERNEL(each_block_and_pair) {
  const auto values = b.counting(128);
  const auto out = b.filled(64);
  BlockReduceSum(out, values, 2, 10, 1, 1, 8);
  expectAll(out, {28, 17, -1, -1, -1, -1, -1, -1, 540, 145, -1});
  BlockReduceMax(out, values, 1, 64, 1, 1, 8);
  expectEach(out, 8, AT(8 * i + 7));
  BlockReduceMin(out, values, 1, 64, 1, 2, 8);
  expectEach(out, 8, AT(16 * i));
  ReduceDataBlock<ReduceType::MIN>(out, values, 64, 1, 1, 1, 8);
  expectEach(out, 8, AT(8 * i));
  PairReduceSum(out, values, 2, 64, 1, 1, 8);
  expectEach(out, 64, AT(4 * i + 1));
  ReducePairElem<ReduceType::SUM>(out, values[8], 3, 1, 1, 1, 8);
  expectAll(out, {17, 10, 9});
}

KERNEL(along_an_axis) {
  const auto values = b.make<float>(24, AT(i % 8 < 3 ? i / 8 + i % 8 : 99));
  const auto out = b.filled(8);
  const auto space = b.filled<uint8_t>(64, 0);
  const uint32_t shape[] = {3, 3};
  Sum(out, values, space, {3, 8, 3});
  expectAll(out, {3, 6, 9, -1});
  Mean(out, values, MeanParams{3, 8, 3});
  expectAll(out, {1, 2, 3});
  ReduceSum<float, Pattern::Reduce::RA>(out, values, space, shape, true);
  expectAll(out, {3, 6, 9});
  ReduceMean<float, Pattern::Reduce::RA>(out, values, shape, true);
  expectAll(out, {1, 2, 3});
  ReduceMax<float, Pattern::Reduce::AR>(out, values, shape, true);
  expectAll(out, {2, 3, 4});
  ReduceMin<float, Pattern::Reduce::AR>(out, values, shape, true);
  expectAll(out, {0, 1, 2});
  ReduceProd<float, Pattern::Reduce::AR>(out, values, shape, true);
  expectAll(out, {0, 6, 24});
  ReduceAll<float, Pattern::Reduce::AR>(out, values, shape, true);
  expectAll(out, {0, 1, 1});
  const uint32_t column[] = {3, 1};
  ReduceAny<float, Pattern::Reduce::AR>(out, values, column, true);
  expectAll(out, {0, 1, 1});
}
