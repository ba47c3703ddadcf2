#pragma once

// What the rows of the instruction table run. A file of this folder has each family.

#include "ascend_emu/instruction.h"

namespace tilescope::emu {

void copyIn(Call& call);
void copyOut(Call& call);
void copyWithin(Call& call);
void initOutput(Call& call);
/// Writes to global memory, or combines with what is there.
void storeRow(const CoreState::AtomicMode& atomic, std::byte* target, const std::byte* source,
              int64_t bytes);

/// The formula is given the two sources, or a source and the scalars.
void mapLanes(Call& call);
/// The formula's third value is the target's own.
void accumulateLanes(Call& call);
void mapBits(Call& call);
void shiftLanes(Call& call);
void duplicate(Call& call);

void castLanes(Call& call);
/// ScalarCast. Returns the result's bits.
uint64_t castScalar(Number value, Element target, int roundMode, Where where);

void compareLanes(Call& call);
void selectLanes(Call& call);
void moveCompareBits(Call& call);

/// For these, the formula combines two values.
void sumTensor(Call& call);
void findExtreme(Call& call);
void reduceRepeats(Call& call);
void reduceBlocks(Call& call);
void reducePairs(Call& call);

void broadcastBlocks(Call& call);
void copyLanes(Call& call);
void gatherLanes(Call& call);
void gatherBlocks(Call& call);
void gatherByMask(Call& call);
void countUp(Call& call);

void transpose(Call& call);
void transposeBlocks(Call& call);

void sortPairs(Call& call);
void mergePairs(Call& call);
void extractPairs(Call& call);

/// The formula is given a, b and the coefficient.
void calculate(Call& call);
void broadcast(Call& call);
void reduceAxis(Call& call);
void softMax(Call& call);
void adjustSoftMax(Call& call);
void normalise(Call& call);

void copyToFractals(Call& call);
void copyBias(Call& call);
void loadFractals(Call& call);
void loadSquares(Call& call);
void loadWindow(Call& call);
void multiplyBlocks(Call& call);
void drainSums(Call& call);
void checkMatmulTiling(Call& call);
/// One base block of a Matmul object.
void multiplyInPlace(Call& call);

}  // namespace tilescope::emu
