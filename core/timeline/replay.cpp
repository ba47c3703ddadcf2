#include "timeline/replay.h"

#include <algorithm>
#include <map>
#include <queue>

#include "base/arithmetic.h"
#include "timeline/l2_rule.h"

namespace tilescope::timeline {
namespace {

constexpr double kPending = -1;

/// A row that starts inside a line and leaves it is charged for every line that it touches.
int64_t chargedBytesOf(const Call& copy, int64_t offset, int64_t line) {
  const auto chargeFor = [&](int64_t row) {
    const int64_t within = (offset + row * copy.pitch) & (line - 1);
    return within != 0 && within + copy.rowBytes > line ? alignUp(within + copy.rowBytes, line)
                                                        : copy.rowBytes;
  };
  if (copy.count == 1 || copy.pitch % line == 0) return copy.count * chargeFor(0);
  int64_t bytes = 0;
  for (int64_t row = 0; row < copy.count; ++row) bytes += chargeFor(row);
  return bytes;
}

/// First come, first served. Returns when the turn is over.
double takeTurn(double& free, double start, double length) {
  return length > 0 ? free = std::max(free, start) + length : start;
}

/// Copies share HBM and ports, so those of all cores are taken in the order of their start. All
/// other calls are timed as soon as what they wait for is.
class Replay {
 public:
  Replay(const Record& record, const LaunchRecord& launch, const PipeModel& model, bool isCold,
         Timeline* timeline)
      : launch_(launch),
        model_(model),
        l2_(record, launch, model, isCold),
        timeline_(timeline),
        cores_(std::min(model.cores, std::ssize(launch.blocks()))),
        ports_(cores_.size() / 2 + 1) {
    for (const Site& site : record.sites) costs_.push_back(model.costOf(site));
    totals_ = {.fixed = model.launch + model.dispatch + model.start,
               .blocks = std::ssize(launch.blocks()),
               .cores = model.cores};
    totals_.dispatching = model.dispatch * static_cast<double>(totals_.blocks);
    totals_.sites.resize(record.sites.size());
    totals_.pipeBusy.resize(cores_.size());
    totals_.coreBusy.resize(cores_.size());
    if (timeline == nullptr) return;
    timeline->cores.resize(std::max(timeline->cores.size(), cores_.size()));
    for (const Timeline::Core& core : timeline->cores) {
      for (const Timeline::Lane& lane : core) spans_ += std::ssize(lane);
    }
  }

  LaunchTotals run() && {
    for (size_t core = 0; core < cores_.size(); ++core)
      events_.push({0, static_cast<int32_t>(core), kIsFree});
    while (!events_.empty()) {
      const Event event = events_.top();
      events_.pop();
      if (event.pipe == kIsFree) {
        startBlock(event.core, event.time);
      } else {
        runCopy(event.core, event.pipe, event.time);
        advance(event.core);
      }
    }
    totals_.duration = lastEnd_ + model_.launch;
    if (timeline_ != nullptr) timeline_->end += totals_.duration;
    return std::move(totals_);
  }

 private:
  static constexpr int32_t kIsFree = kPipes;

  /// A pipe's next copy starts, or the core is free.
  struct Event {
    double time;
    int32_t core, pipe;

    bool operator>(const Event& other) const {
      return std::tie(time, core, pipe) > std::tie(other.time, other.core, other.pipe);
    }
  };
  struct PipeState {
    /// The number of its next call; that of the program's end if it has no more.
    int32_t next = 0;
    /// Its next call is among the events, or at a meeting.
    bool isHeld = false;
    /// When it can take a call, and when its last one ends.
    double free = 0, lastEnd = 0;
    /// What held up its next call last, and for how long.
    int32_t awaited = -1;
    double stall = 0;
  };
  struct CoreState {
    int64_t block = 0;
    const Program* program = nullptr;
    double began = 0, lastEnd = 0;
    int64_t left = 0;
    std::array<PipeState, kPipes> pipes;
    // By call.
    std::vector<double> ends;
    std::vector<int32_t> spans;
    std::vector<L2Rule::Read> reads;
    /// By the number of blocks that meet.
    std::map<int64_t, int64_t> meetingsPassed;
  };
  struct Meeting {
    int64_t arrivals = 0;
    double time = 0;
    std::vector<std::pair<int32_t, double>> waiting;
  };

  void startBlock(int32_t index, double free) {
    if (nextBlock_ == totals_.blocks) return;
    CoreState& core = cores_[index];
    const LaunchRecord::Block& block = launch_.blocks()[core.block = nextBlock_++];
    core.program = &launch_.programOf(block);
    core.began = dispatched_ = std::max(free, dispatched_) + model_.dispatch;
    core.left = std::ssize(core.program->calls);
    core.lastEnd = core.began + model_.start;
    core.ends.assign(core.left, kPending);
    if (timeline_ != nullptr) core.spans.assign(core.left, -1);
    core.reads = l2_.readsOf(block);
    core.meetingsPassed.clear();
    totals_.pipeBusy[index][indexOf(Pipe::Scalar)] +=
        model_.start + static_cast<double>(core.left) * model_.perCall;
    for (size_t pipe = 0; pipe < kPipes; ++pipe) core.pipes[pipe] = {.next = nextOn(core, pipe, 0)};
    if (timeline_ != nullptr)
      addSpan(index, Pipe::Scalar,
              {core.began, core.lastEnd, static_cast<int32_t>(costs_.size()),
               static_cast<int32_t>(core.block), 0, 0});
    if (core.left == 0) return endBlock(index);
    advance(index);
  }

  void endBlock(int32_t index) {
    const CoreState& core = cores_[index];
    totals_.coreBusy[index] += core.lastEnd - core.began;
    lastEnd_ = std::max(lastEnd_, core.lastEnd);
    events_.push({core.lastEnd, index, kIsFree});
  }

  static int32_t nextOn(const CoreState& core, size_t pipe, int32_t from) {
    const std::vector<Call>& calls = core.program->calls;
    while (from < std::ssize(calls) && indexOf(calls[from].pipe) != pipe) ++from;
    return from;
  }

  /// When a pipe's next call starts; nothing while it waits for one that has no time yet.
  std::optional<double> findStart(CoreState& core, PipeState& pipe) const {
    const Call& call = core.program->calls[pipe.next];
    const double issued = core.began + model_.start + (pipe.next + 1) * model_.perCall;
    const double ready = std::max(issued, call.followsBarrier ? pipe.lastEnd : pipe.free);
    double start = ready;
    pipe.awaited = -1;
    for (const int32_t other : core.program->waitsOf(call)) {
      if (core.ends[other] == kPending) return std::nullopt;
      if (core.ends[other] <= start) continue;
      start = core.ends[other];
      pipe.awaited = other;
    }
    pipe.stall = std::max(0.0, start - std::max(ready, pipe.lastEnd));
    return start;
  }

  void advance(int32_t index) {
    CoreState& core = cores_[index];
    for (bool hasMoved = true; hasMoved;) {
      hasMoved = false;
      for (int32_t number = 0; number < kIsFree; ++number) {
        PipeState& pipe = core.pipes[number];
        while (!pipe.isHeld && pipe.next < std::ssize(core.ends)) {
          const std::optional<double> start = findStart(core, pipe);
          if (!start) break;
          const Call& call = core.program->calls[pipe.next];
          pipe.isHeld = call.isCopy() || call.kind == Call::Kind::Meeting;
          hasMoved |= !pipe.isHeld;
          if (call.isCopy()) events_.push({*start, index, number});
          if (call.kind == Call::Kind::Meeting) arrive(index, call.count, *start);
          if (!call.isCopy() && call.kind != Call::Kind::Meeting) runWork(index, call, *start);
        }
      }
    }
  }

  void runWork(int32_t core, const Call& call, double start) {
    const PipeModel::Cost& cost = costs_[call.site];
    const auto repeats = static_cast<double>(call.count);
    const double perRepeat = std::max(cost.perRepeat, call.conflictCycles * model_.cycle);
    SiteTotals& site = totals_.sites[call.site];
    site.least += repeats * cost.perRepeat;
    site.conflicts += repeats * (perRepeat - cost.perRepeat);
    site.isBorrowed = cost.isBorrowed;
    if (call.kind == Call::Kind::Finding && timeline_ != nullptr)
      timeline_->finding = {core, call.pipe, timeline_->end + start, call.site};
    const double end = start + cost.latency + repeats * perRepeat;
    finishCall(core, call, start, end, end);
  }

  void runCopy(int32_t index, int32_t pipe, double start) {
    const CoreState& core = cores_[index];
    const Call& call = core.program->calls[core.pipes[pipe].next];
    const L2Rule::Read read = core.reads[core.pipes[pipe].next];
    const int64_t charged =
        chargedBytesOf(call, launch_.blocks()[core.block].offsetOf(call), model_.lineBytes);
    const auto bytes = static_cast<double>(charged);
    const bool isOut = call.kind == Call::Kind::CopyOut;
    const double rate = isOut ? model_.writeRate : read.hits ? model_.hitRate : model_.missRate;
    const double inHbm = bytes *
                         (isOut       ? model_.writeWeight * l2_.spilledShare()
                          : read.hits ? 0
                                      : 1) /
                         model_.hbmRate;
    const double free =
        std::max({start + std::max({model_.perCopy, static_cast<double>(call.count) * model_.perRow,
                                    bytes / rate}),
                  takeTurn(ports_[index / 2][isOut ? 1 : 0], start, bytes / model_.portRate),
                  takeTurn(hbmFree_, start, inHbm)});
    const int64_t own = call.count * call.rowBytes;
    SiteTotals& site = totals_.sites[call.site];
    site.bytes += own;
    site.chargedBytes += charged;
    site.least += bytes / rate;
    totals_.hbmBusy += inHbm;
    totals_.sharedBytes += read.isShared ? own : 0;
    totals_.atomicBytes += call.isAtomic ? own : 0;
    totals_.raggedBytes += call.count > 1 && call.rowBytes % 32 != 0 ? own : 0;
    const double latency = isOut       ? model_.writeLatency
                           : read.hits ? model_.hitLatency
                                       : model_.missLatency;
    finishCall(index, call, start, free, std::max(free + latency, core.pipes[pipe].lastEnd));
  }

  /// No cost of a meeting is published. It takes that of a write to global memory and a read of it.
  void arrive(int32_t index, int64_t blocks, double time) {
    CoreState& core = cores_[index];
    Meeting& meeting = meetings_[{blocks, core.meetingsPassed[blocks]++}];
    meeting.waiting.emplace_back(index, time);
    if (core.block < blocks) {
      ++meeting.arrivals;
      meeting.time = std::max(meeting.time, time);
    }
    if (meeting.arrivals < blocks) return;
    const auto waiting = std::exchange(meeting.waiting, {});
    for (const auto& [other, since] : waiting) {
      const Call& call =
          cores_[other].program->calls[cores_[other].pipes[indexOf(Pipe::Scalar)].next];
      const double start = std::max(meeting.time, since);
      const double end = start + model_.writeLatency + model_.hitLatency;
      totals_.sites[call.site].isBorrowed = true;
      finishCall(other, call, start, end, end);
    }
    for (const auto& [other, since] : waiting) advance(other);
  }

  void finishCall(int32_t index, const Call& call, double start, double free, double end) {
    CoreState& core = cores_[index];
    PipeState& pipe = core.pipes[indexOf(call.pipe)];
    const double busy = end - std::max(start, pipe.lastEnd);
    SiteTotals& site = totals_.sites[call.site];
    site.kind = call.kind;
    site.pipe = call.pipe;
    ++site.calls;
    site.count += call.count;
    site.busy += busy;
    site.stalled += pipe.stall;
    totals_.pipeBusy[index][indexOf(call.pipe)] += busy;
    if (timeline_ != nullptr) {
      Timeline::Span span{start,      end,          call.site, static_cast<int32_t>(core.block),
                          call.count, call.rowBytes};
      if (pipe.awaited >= 0) {
        span.awaited = core.spans[pipe.awaited];
        span.awaitedPipe = core.program->calls[pipe.awaited].pipe;
      }
      core.spans[pipe.next] = addSpan(index, call.pipe, span);
    }
    core.ends[pipe.next] = end;
    core.lastEnd = std::max(core.lastEnd, end);
    lastEnd_ = std::max(lastEnd_, end);
    pipe = {.next = nextOn(core, indexOf(call.pipe), pipe.next + 1), .free = free, .lastEnd = end};
    if (--core.left == 0) endBlock(index);
  }

  /// Returns its number in its lane, or -1 if the timeline is full.
  int32_t addSpan(int32_t core, Pipe pipe, Timeline::Span span) {
    timeline_->isCutShort |= ++spans_ > Timeline::kMostSpans;
    if (timeline_->isCutShort) return -1;
    Timeline::Lane& lane = timeline_->cores[core][indexOf(pipe)];
    span.start += timeline_->end;
    span.end += timeline_->end;
    lane.push_back(span);
    return static_cast<int32_t>(lane.size()) - 1;
  }

  const LaunchRecord& launch_;
  const PipeModel& model_;
  L2Rule l2_;
  Timeline* timeline_;
  int64_t spans_ = 0;
  std::vector<PipeModel::Cost> costs_;
  std::vector<CoreState> cores_;
  /// When each is free. Two cores share a port in, and one out.
  std::vector<std::array<double, 2>> ports_;
  double hbmFree_ = 0;
  double dispatched_ = 0, lastEnd_ = 0;
  int64_t nextBlock_ = 0;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  /// By the number of blocks that meet, and by round.
  std::map<std::pair<int64_t, int64_t>, Meeting> meetings_;
  LaunchTotals totals_;
};

}  // namespace

double LaunchTotals::meanBusy(Pipe pipe) const {
  double sum = 0;
  for (const auto& core : pipeBusy) sum += core[indexOf(pipe)];
  return sum / static_cast<double>(std::max<size_t>(pipeBusy.size(), 1));
}

LaunchTotals replay(const Record& record, const LaunchRecord& launch, const PipeModel& model,
                    bool isCold, Timeline* timeline) {
  return Replay(record, launch, model, isCold, timeline).run();
}

}  // namespace tilescope::timeline
