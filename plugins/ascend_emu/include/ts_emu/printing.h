// Printing and assertions.
#pragma once

#include "ts_emu/tensors.h"

namespace AscendC {

template <typename... Arguments>
void printf(const char* format, Arguments... arguments) {
  ts_emu::core->print(format, {ts_emu::number(arguments)...});
}
template <typename... Arguments>
void PRINTF(const char* format, Arguments... arguments) {
  ts_emu::core->print(format, {ts_emu::number(arguments)...});
}

template <typename T>
void DumpTensor(const ts_emu::Tensor<T>& tensor, uint32_t tag, uint32_t count,
                const ShapeInfo& shape = {}, TS_HERE) {
  ts_emu::core->dump(tensor.emuOperand(), tag, count,
                     shape.shapeDim > 0 ? shape.shape[shape.shapeDim - 1] : 0, where);
}

[[noreturn]] inline void Trap(TS_HERE) { ts_emu::core->trap(nullptr, where); }

}  // namespace AscendC

using AscendC::printf;
using AscendC::PRINTF;

namespace ts_emu {

inline void printReason() {}
template <typename... Arguments>
void printReason(const char* format, Arguments... arguments) {
  AscendC::printf(format, arguments...);
}

}  // namespace ts_emu

// A chip's build drops these, and does not compile their arguments.
#define ASSERT(...)
#define ASCENDC_ASSERT(...)
#define KERNEL_LOG(...)

#define ascendc_assert(condition, ...)                         \
  do {                                                         \
    if (condition) break;                                      \
    ::ts_emu::printReason(__VA_ARGS__);                        \
    ::ts_emu::core->trap(#condition, ::ts_emu::Where::here()); \
  } while (false)
#undef assert
#define assert ascendc_assert
