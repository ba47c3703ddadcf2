#pragma once

#include <cstdint>

namespace tilescope {

// IEEE conversions of the two 16-bit float types, rounding to nearest, ties to even.
float float16ToFloat(uint16_t bits);
uint16_t floatToFloat16(float value);
float bfloat16ToFloat(uint16_t bits);
uint16_t floatToBfloat16(float value);

}  // namespace tilescope
