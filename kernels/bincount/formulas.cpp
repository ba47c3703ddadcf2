#include "kernels/bincount/formulas.h"

#include <algorithm>
#include <array>

#include "base/arithmetic.h"
#include "kernels/common/launch.h"

namespace tilescope::bincount {
namespace {

constexpr int64_t kWorkspaceBytes = 16 << 20;

struct Sizes {
  int64_t array, weights, bins, binsInUb;
};

struct Choice {
  Schedule schedule;
  Message reason;
};

Sizes sizesOf(const Inputs& in, const Soc& soc, const Config& config) {
  return {in.array.shape[0], in.weights.shape[0], in.bins.shape[0],
          (soc.ubBytes - config.number("dcache_bytes")) / bytesOf(in.bins.type)};
}

std::optional<BinType> binTypeOf(DataType type) {
  if (type == DataType::Float32) return kFloat32Bins;
  if (type == DataType::Int32) return kInt32Bins;
  if (type == DataType::Int64) return kInt64Bins;
  return std::nullopt;
}

Status checkInputs(const Inputs& in) {
  if (in.array.shape.size() != 1 || in.weights.shape.size() != 1 || in.bins.shape.size() != 1) {
    return fail(Errc::BadRank, "Bincount's array, weights and bins must have rank 1");
  }
  if (in.array.type != DataType::Int32 || in.size.type != DataType::Int32 ||
      !binTypeOf(in.weights.type) || !binTypeOf(in.bins.type)) {
    return fail(Errc::BadDtype,
                "Bincount takes an int32 array and size, and float32, int32 or int64 weights");
  }
  if (in.weights.type != in.bins.type) {
    return fail(Errc::DtypeMismatch, "the weights are {} but the bins are {}",
                nameOf(in.weights.type), nameOf(in.bins.type));
  }
  if (in.size.shape.size() > 1) return fail(Errc::BadRank, "Bincount's size must have rank 0 or 1");
  if (!in.sizeValue) return fail(Errc::SizeUnknown, "the number of bins must be a constant");
  const int64_t bins = *in.sizeValue;
  if (bins < 0) return fail(Errc::NegativeSize, "there cannot be {} bins", bins);
  if (in.bins.shape[0] != bins) {
    return fail(Errc::BinsMismatch, "size is {} but there are {} bins", bins, in.bins.shape[0]);
  }
  if (in.weights.shape[0] != 0 && in.weights.shape[0] != in.array.shape[0]) {
    return fail(Errc::WeightsMismatch, "there are {} values but {} weights", in.array.shape[0],
                in.weights.shape[0]);
  }
  return {};
}

Result<Choice> forcedSchedule(Schedule schedule, const Inputs& in, const Sizes& n) {
  if (in.deterministic && schedule != kDeterministic) {
    return fail(Errc::BadSchedule, "deterministic mode allows only schedule=deterministic");
  }
  if (schedule <= kBatchLoad && in.bins.type == DataType::Int64) {
    return fail(Errc::BadSchedule, "UB has no 64-bit atomics");
  }
  if (schedule == kFullLoad && n.bins > n.binsInUb) {
    return fail(Errc::BadSchedule, "UB holds {} of the {} bins", n.binsInUb, n.bins);
  }
  return Choice{schedule, "set by the schedule knob"};
}

Result<Choice> chooseSchedule(const Inputs& in, const Sizes& n, const Config& config) {
  const auto* forced = std::ranges::find(kScheduleNames, config.choice("schedule"));
  if (forced != kScheduleNames.end()) {
    return forcedSchedule(static_cast<Schedule>(forced - kScheduleNames.begin()), in, n);
  }
  if (in.deterministic) return Choice{kDeterministic, "deterministic mode is on"};
  if (in.bins.type == DataType::Int64) return Choice{kGlobal, "UB has no 64-bit atomics"};
  if (n.bins < n.binsInUb) {
    return Choice{kFullLoad, {"{} bins < the {} that UB holds", n.bins, n.binsInUb}};
  }
  const int64_t reads = saturatingAdd(n.array, n.weights);
  const int64_t factor = config.number("gm_atomic_factor");
  if (reads <= n.bins / factor) {
    return Choice{kGlobal, {"{} reads <= {} bins / {}", reads, n.bins, factor}};
  }
  const int64_t cap = config.number("max_batch_loops");
  const int64_t loops = ceilDiv(n.bins, n.binsInUb);
  if (cap != 0 && cap < loops) {
    return Choice{kGlobal, {"{} batches > max_batch_loops of {}", loops, cap}};
  }
  return Choice{kBatchLoad, {"{} reads > {} bins / {}", reads, n.bins, factor}};
}

}  // namespace

void declareCannKnobs(const Soc& soc, KnobSet& knobs) {
  std::vector<std::string> schedules = {"auto"};
  schedules.insert(schedules.end(), kScheduleNames.begin(), kScheduleNames.end());
  knobs.choice({.name = "schedule",
                .help = "Where a core adds up its values",
                .origin = Origin::Cann,
                .choices = schedules},
               "auto");
  declareCores(knobs, soc, Origin::Cann);
  Knob cache{"dcache_bytes", "UB set aside as the data cache", Origin::Cann, 32768, 131072, 32};
  cache.worthTrying = {"65536", "98304", "131072"};
  knobs.number(cache, 32768);
  // The next two knobs only steer `auto`, and a search tries each schedule by name.
  Knob factor{"gm_atomic_factor", "Bins per value read above which auto adds in global memory",
              Origin::Cann, 1, INT64_MAX};
  factor.worthTrying = {"100"};
  knobs.number(factor, 100);
  Knob cap{"max_batch_loops", "Most batches that auto accepts; 0 is no cap, later CANN uses 8",
           Origin::Cann, 0, INT64_MAX};
  cap.worthTrying = {std::to_string(kLaterBatchCap)};
  cap.endsStage = true;
  knobs.number(cap, 0);
  Knob threads{"threads", "SIMT threads per core", Origin::Cann, 32, 2048, 32};
  if (!soc.hasSimtBincount && soc.kind != Soc::Kind::Gpu) threads.worthTrying = {"1024"};
  if (soc.kind == Soc::Kind::Gpu) threads.max = 1024;
  knobs.number(threads, 1024);
}

Schedule automaticSchedule(const Inputs& inputs, const Soc& soc, const Config& config) {
  return chooseSchedule(inputs, sizesOf(inputs, soc, config), config)->schedule;
}

Result<CannTiling> cannTiling(const Inputs& inputs, const Soc& soc, const Config& config) {
  const int64_t dcacheBytes = config.number("dcache_bytes");
  const int64_t localBytes = soc.ubBytes - dcacheBytes;
  if (localBytes < kUbBlockBytes) {
    return fail(Errc::UbTooSmall, "{} B of UB leave no room beside a data cache of {} B",
                soc.ubBytes, dcacheBytes);
  }
  TS_TRY(checkInputs(inputs));
  const int64_t binBytes = bytesOf(inputs.bins.type);
  const Sizes n = sizesOf(inputs, soc, config);
  const Choice choice = TS_TRY(chooseSchedule(inputs, n, config));
  const bool byBins = choice.schedule == kDeterministic;
  if (n.array <= 0 && !(byBins && n.array == 0))
    return fail(Errc::EmptyArray, "the array is empty");
  if (n.bins == 0) return fail(Errc::EmptyBins, "there must be at least one bin");

  const int64_t cores = config.number("cores");
  const CoreShare values = CoreShare::of(byBins ? 0 : n.array, cores);
  const CoreShare cleared = CoreShare::of(byBins ? 0 : n.bins, cores);
  const CoreShare owned = CoreShare::of(byBins ? n.bins : 0, cores);
  const int64_t loops = byBins ? 0 : ceilDiv(n.bins, n.binsInUb);
  const BinType binType = binTypeOf(inputs.bins.type).value_or(kFloat32Bins);
  const int64_t weighted = n.weights > 0 ? 1 : 0;
  CannTiling tiling{.record = {{n.bins, n.binsInUb, loops, values.cores, values.length, values.tail,
                                cleared.cores, cleared.length, cleared.tail, owned.length,
                                owned.cores, owned.tail, n.array},
                               choice.schedule,
                               binType,
                               weighted,
                               config.number("threads")},
                    .blockDim = std::max({values.cores, cleared.cores, owned.cores})};

  const auto add = [&](const char* name, int64_t value, Message reason) {
    tiling.fields.push_back({name, value, std::move(reason), Origin::Cann});
  };
  const auto addShare = [&](std::array<const char*, 3> names, CoreShare share, int64_t items) {
    const Message unused = "not used by this schedule";
    const bool used = share.cores > 0;
    add(names[0], share.length, used ? Message("ceil({} / {} cores)", items, cores) : unused);
    add(names[1], share.cores, used ? Message("ceil({} / {})", items, share.length) : unused);
    add(names[2], share.tail,
        used ? Message("{} - ({} - 1) * {}", items, share.cores, share.length) : unused);
  };
  const auto schedule = static_cast<int64_t>(choice.schedule);
  const auto typeNumber = static_cast<int64_t>(binType);
  add("schedule", schedule, {"{}: {}", kScheduleNames[schedule], choice.reason});
  add("tiling_key", schedule + 256 * typeNumber + 65536 * weighted,
      {"schedule {} + 256 * type {} + 65536 * weighted {}", schedule, typeNumber, weighted});
  add("block_dim", tiling.blockDim,
      {"max({}, {}, {}), the cores that count, clear and own bins", values.cores, cleared.cores,
       owned.cores});
  add("size", n.bins, "the number of bins");
  add("array_size", n.array, "the number of values");
  add("local_memory_bytes", localBytes, {"{} B of UB - {} B of cache", soc.ubBytes, dcacheBytes});
  add("ub_num_can_use", n.binsInUb, {"{} B / {} B per bin", localBytes, binBytes});
  add("ub_loop_num", loops,
      byBins ? Message("not used by this schedule") : Message("ceil({} / {})", n.bins, n.binsInUb));
  addShare({"former_length", "need_x_core_num", "tail_length"}, values, n.array);
  addShare({"clear_y_factor", "clear_y_core_num", "clear_y_tail"}, cleared, n.bins);
  addShare({"bins_former_length", "need_bins_core_num", "bins_tail_length"}, owned, n.bins);
  add("workspace_bytes", kWorkspaceBytes, "fixed");
  add("schedule_mode", 1, "fixed: all cores start together");
  return tiling;
}

}  // namespace tilescope::bincount
