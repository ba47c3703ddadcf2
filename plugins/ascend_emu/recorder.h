#pragma once

#include <unordered_map>

#include "ascend_emu/global_memory.h"
#include "ascend_emu/hazards.h"
#include "timeline/record.h"

namespace tilescope::emu {

/// The record of one run, with the tables that its cores share.
class Recording {
 public:
  const timeline::Record& record() const { return record_; }

  void startLaunch(int64_t blocks, bool isOnCubeCores) {
    record_.launches.emplace_back(blocks, isOnCubeCores);
  }
  void addClearing(const GlobalMemory& memory, const void* tensor, int64_t cores) {
    record_.addClearing(locate(memory, tensor).first, cores);
  }
  void addBlock(int64_t block, timeline::Program program);
  /// Whether a block that has made so many calls may record another.
  bool hasRoomFor(size_t calls);

  /// `costName` is null if the model knows the call by its own name.
  int32_t numberOf(Site site, Pipe pipe, const char* costName, int64_t elementBytes);
  /// The number of the tensor that an address lies in, and the offset there.
  std::pair<int32_t, int64_t> locate(const GlobalMemory& memory, const void* address);

 private:
  using SiteKey = std::tuple<int, const char*, const char*, const char*, int64_t, Pipe>;
  struct HashOfLine {
    size_t operator()(const SiteKey& key) const { return std::get<0>(key); }
  };

  timeline::Record record_;
  std::unordered_map<SiteKey, int32_t, HashOfLine> sites_;
  std::vector<const std::byte*> tensors_;
};

/// Writes down the calls of one core. What each waits for, it learns from the Hazards.
class Recorder {
 public:
  /// With no `recording`, it does nothing.
  Recorder(Recording* recording, const GlobalMemory& memory, const Hazards& hazards)
      : recording_(recording), memory_(memory), hazards_(hazards) {}

  /// A call of the kernel is made of the pieces that are noted between these two.
  void begin(Pipe pipe, Site site, int64_t elementBytes);
  void end();

  void noteCopy(Pipe pipe, const std::byte* start, int64_t rows, int64_t rowBytes, int64_t pitch,
                bool isAtomic);
  void noteWork(Pipe pipe, int64_t repeats, const char* costName = nullptr,
                uint8_t conflictCycles = 1);
  void noteOther(timeline::Call::Kind kind, int64_t count);
  void bypassL2();

  /// Accesses that follow each other become one call.
  void addScalarAccess(Site site);
  /// In place of the call that has begun, if there is one.
  void addFinding(Where where);
  /// Hands the block's calls to the recording.
  void finish(int64_t block);

 private:
  struct Piece {
    Pipe pipe;
    timeline::Call call;
  };
  /// One pipe's last call in an epoch.
  struct Last {
    uint32_t epoch;
    int32_t call;
  };

  void add(Pipe pipe, timeline::Call call, const char* costName);
  /// Appends the calls of other pipes that `pipe` has come to wait for since it was last asked.
  void collectWaits(Pipe pipe);

  Recording* recording_;
  const GlobalMemory& memory_;
  const Hazards& hazards_;
  timeline::Program program_;

  // Of the call that has begun.
  std::optional<Pipe> pipe_;
  Site site_;
  int64_t elementBytes_ = 0;
  Hazards::Clock epochs_{};
  std::vector<Piece> pieces_;
  std::vector<int32_t> waits_;

  std::array<std::vector<Last>, kPipes> lasts_;
  /// How many of each pipe's `lasts_` each pipe has waited for.
  std::array<std::array<size_t, kPipes>, kPipes> awaited_{};
};

}  // namespace tilescope::emu
