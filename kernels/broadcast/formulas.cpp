#include "kernels/broadcast/formulas.h"

#include "kernels/common/launch.h"

namespace tilescope::broadcast {
namespace {

Exprs tileStrides(const Exprs& shape, size_t tileRank) {
  Exprs strides(tileRank);
  Expr stride = 1;
  for (size_t i = 1; i <= tileRank; ++i) {
    const Expr& extent = shape[shape.size() - i];
    strides[tileRank - i] = extent == 1 ? 0 : stride;
    stride = stride * extent;
  }
  return strides;
}

}  // namespace

int countRepeatedRuns(const Inputs& in) {
  int runs = 0;
  bool inRun = false;
  for (size_t i = 0; i < in.inRepeats.size(); ++i) {
    const bool repeated = in.inRepeats[i] != in.outRepeats[i];
    runs += repeated && !inRun ? 1 : 0;
    inRun = repeated;
  }
  return runs;
}

Inputs inputsFromShapes(DataType type, const Exprs& in, const Exprs& out, size_t tileRank) {
  return {type,
          in,
          out,
          Exprs(out.end() - static_cast<ptrdiff_t>(tileRank), out.end()),
          tileStrides(in, tileRank),
          tileStrides(out, tileRank)};
}

int64_t declareBaseBytes(KnobSet& knobs) {
  Knob knob{"base_bytes", "Scratch for spreading values; more means fewer passes",
            Origin::Cann, 1024,
            65312,        32};
  // Our kernels need no scratch, so the least leaves most room for tiles.
  knob.worthTrying = {"1024"};
  return knobs.number(knob, 8192);
}

Result<Scratch> cannScratch(const Inputs& inputs, int64_t baseBytes) {
  const int64_t elementBytes = bytesOf(inputs.type);
  if (elementBytes == 0) {
    return fail(Errc::BadDtype, "Broadcast cannot copy {} values", nameOf(inputs.type));
  }
  const size_t rank = inputs.axisSizes.size();
  if (inputs.inRepeats.size() != inputs.outRepeats.size() || inputs.outStrides.size() != rank ||
      (!inputs.inStrides.empty() && inputs.inStrides.size() != rank)) {
    return fail(Errc::BadRank, "Broadcast's lists of extents and strides differ in length");
  }
  const bool viaFloat16 = inputs.type == DataType::Int8 || inputs.type == DataType::UInt8;
  const bool spreadsLastAxis = !inputs.inStrides.empty() && inputs.inStrides.back() == 0;
  if (!spreadsLastAxis || !(viaFloat16 || (rank >= 3 && countRepeatedRuns(inputs) == 2))) {
    return Scratch{false, baseBytes, {"base_bytes alone: {} B", baseBytes}};
  }

  Expr kept = 1;
  Expr repeated = 1;
  for (size_t i = 0; i < rank; ++i) {
    const Expr& size = inputs.axisSizes[i];
    Expr& part = inputs.inStrides[i] == 0 && inputs.outStrides[i] != 0 ? repeated : kept;
    part = part * (i + 1 == rank ? alignUp(size, kUbBlockBytes / elementBytes) : size);
  }
  const Expr all = kept * repeated;
  Scratch scratch{true,
                  elementBytes * all + baseBytes,
                  {"two repeated runs: {} B * {} * {} + {} B", elementBytes, kept.text(),
                   repeated.text(), baseBytes}};
  if (viaFloat16) {
    scratch.bytes = 2 * alignUp(kept, 16) + 2 * alignUp(all, 16) + baseBytes;
    scratch.reason = {"through float16: 2 * align({}, 16) + 2 * align({}, 16) + {} B", kept.text(),
                      all.text(), baseBytes};
  }
  if (!scratch.bytes.isKnown()) return fail(Errc::Overflow, "the scratch size overflows 64 bits");
  return scratch;
}

}  // namespace tilescope::broadcast
