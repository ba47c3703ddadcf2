#pragma once

#include "simt_api/common_functions.h"

template <typename T>
T asc_atomic_add(T* address, T value, TS_HERE) {
  ts_emu::core->checkAtomic(address, ts_emu::kElement<T>, where);
  const T before = *address;
  *address = before + value;
  return before;
}
