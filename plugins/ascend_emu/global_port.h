#pragma once

#include <deque>

#include "ascend_emu/recorder.h"

namespace tilescope::emu {

/// Rows of global memory.
struct GlobalRows {
  std::byte* start;
  int64_t count, bytes, pitch;

  std::byte* row(int64_t index) const { return start + index * pitch; }
  int64_t extent() const { return (count - 1) * pitch + bytes; }
};

inline std::byte* hostAddressOf(const Local& place) {
  return reinterpret_cast<std::byte*>(place.address);  // NOLINT(performance-no-int-to-ptr)
}

/// Checks one core's accesses to global memory, against its own copies and the other cores' writes.
class GlobalPort {
 public:
  GlobalPort(GlobalMemory& memory, int64_t core, const Hazards& hazards, Warnings& warnings,
             Recorder& recorder)
      : memory_(memory), core_(core), hazards_(hazards), warnings_(warnings), recorder_(recorder) {}

  void noteCopyIn(const GlobalRows& rows, Site site);
  /// For a copy to fractals of `lines` rows, which may fill its last one from past the tensor.
  /// Returns the number of rows that can be read.
  int64_t noteFractalCopyIn(GlobalRows rows, int64_t lines, Site site);
  void noteCopyOut(const GlobalRows& rows, bool isAtomic, Site site, Pipe pipe = kOut);
  void noteScalar(std::byte* address, int64_t bytes, bool writes, Where where);
  /// By SIMT code.
  void noteAtomic(const void* address, int64_t bytes, Where where);

 private:
  struct CopyOut {
    GlobalRows rows;
    Pipe pipe;
    uint32_t epoch;
    Site site;
  };

  void noteRead(const GlobalRows& rows, Where where);

  GlobalMemory& memory_;
  int64_t core_;
  const Hazards& hazards_;
  Warnings& warnings_;
  Recorder& recorder_;
  /// The latest that MTE2 has not waited for.
  std::deque<CopyOut> copiesOut_;
};

}  // namespace tilescope::emu
