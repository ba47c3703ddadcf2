#include "support/neutral_form.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/data_type.h"
#include "base/text.h"

namespace tilescope {
namespace {

using timeline::Call;

/// A call or a loop, with its names turned into numbers.
struct Statement {
  int64_t loops = -1;
  std::vector<Statement> body;
  bool isBarrier = false;
  Call call;
  std::vector<int64_t> steps, blockStrides;
  std::vector<size_t> reads;
  std::optional<size_t> writes;
};

class CaseReader {
 public:
  explicit CaseReader(const Json& timingCase) : case_(timingCase) {
    for (const auto& [name, bytes] : case_.at("tensors").items()) {
      tensors_[name] = static_cast<int32_t>(record_.tensorBytes.size());
      record_.tensorBytes.push_back(bytes);
    }
    for (const auto& [name, buffer] : case_.at("buffers").items()) {
      bufferNumbers_[name] = freshBuffers_.size();
      freshBuffers_.push_back({std::vector<Slot>(buffer.at("depth").get<size_t>()),
                               buffer.value("addresses", std::vector<int64_t>())});
    }
  }

  timeline::Record read() && {
    int64_t blocks = 0;
    for (const Json& group : case_.at("program")) blocks += integerOf(group.at("blocks"));
    timeline::LaunchRecord launch(blocks, false);
    int64_t block = 0;
    for (const Json& group : case_.at("program")) {
      const std::vector<Statement> body = parse(group.at("calls"));
      for (indices_ = {0}; indices_[0] < integerOf(group.at("blocks")); ++indices_[0]) {
        buffers_ = freshBuffers_;
        barriers_ = {};
        unroll(body);
        launch.set(block++, std::exchange(program_, {}));
      }
    }
    record_.launches.push_back(std::move(launch));
    return std::move(record_);
  }

 private:
  struct Slot {
    int32_t lastWrite = -1;
    /// By pipe: its last call on this slot, plus one.
    std::array<int32_t, timeline::kPipes> lastUses{};
  };
  struct Buffer {
    std::vector<Slot> slots;
    std::vector<int64_t> addresses;
    /// A write moves on to the next slot, so the first write comes to the first.
    int64_t writes = 0;

    size_t slot() const { return std::max<int64_t>(writes - 1, 0) % slots.size(); }
  };

  std::vector<Statement> parse(const Json& calls) {
    std::vector<Statement> body;
    for (const Json& each : calls)
      body.push_back(each.contains("loop") ? Statement{each["loop"], parse(each.at("calls"))}
                                           : parseCall(each));
    return body;
  }

  Statement parseCall(const Json& json) {
    const std::string op = json.at("op");
    Statement statement;
    Call& call = statement.call;
    if (op == "barrier") {
      const std::string pipe = lowerCase(json.at("pipe").get<std::string>());
      statement.isBarrier = true;
      call.pipe = pipe == "mte2"          ? timeline::Pipe::Mte2
                  : pipe == "mte3"        ? timeline::Pipe::Mte3
                  : pipe.starts_with('s') ? timeline::Pipe::Scalar
                                          : timeline::Pipe::Vector;
      return statement;
    }
    const int64_t elementBytes =
        bytesOf(parseDataType(json.value("dtype", "float32")).value_or(DataType::Float32));
    call.site = static_cast<int32_t>(record_.sites.size());
    record_.sites.push_back({op, "", 0, op == "scalar_loop" ? "scalar" : "", elementBytes});
    if (op == "copy_in" || op == "copy_out") {
      const bool isIn = op == "copy_in";
      call = {.kind = isIn ? Call::Kind::CopyIn : Call::Kind::CopyOut,
              .pipe = isIn ? timeline::Pipe::Mte2 : timeline::Pipe::Mte3,
              .bypassesL2 = json.value("bypass_l2", false),
              .isAtomic = json.value("atomic", false),
              .site = call.site,
              .tensor = tensors_.at(json.at("tensor")),
              .count = json.at("rows"),
              .rowBytes = json.at("row_bytes"),
              .offset = json.at("offset")};
      call.pitch = json.value("pitch", call.rowBytes);
      statement.steps = json.at("steps").get<std::vector<int64_t>>();
      const size_t buffer = bufferNumbers_.at(json.at("buffer"));
      if (isIn) statement.writes = buffer;
      if (!isIn) statement.reads = {buffer};
      return statement;
    }
    for (const Json& name : json.at("reads")) statement.reads.push_back(bufferNumbers_.at(name));
    statement.writes = bufferNumbers_.at(json.at("writes"));
    for (const auto& [key, value] : json.items()) {
      if (key.ends_with("block_stride")) statement.blockStrides.push_back(value);
    }
    // The published figure of a scalar loop is for an element that takes three accesses.
    const int64_t count = json.at("count");
    call.pipe = op == "scalar_loop" ? timeline::Pipe::Scalar : timeline::Pipe::Vector;
    call.count = op == "scalar_loop" ? 3 * count : ceilDiv(count * elementBytes, 256);
    return statement;
  }

  void unroll(const std::vector<Statement>& body) {
    for (const Statement& statement : body) {
      if (statement.isBarrier) {
        barriers_[indexOf(statement.call.pipe)] = true;
      } else if (statement.loops < 0) {
        emit(statement);
      } else {
        for (indices_.push_back(0); indices_.back() < statement.loops; ++indices_.back())
          unroll(statement.body);
        indices_.pop_back();
      }
    }
  }

  void emit(const Statement& statement) {
    Call call = statement.call;
    const size_t pipe = indexOf(call.pipe);
    const auto number = static_cast<int32_t>(program_.calls.size());
    call.followsBarrier = std::exchange(barriers_[pipe], false);
    for (size_t i = 0; i < std::min(statement.steps.size(), indices_.size()); ++i)
      call.offset += statement.steps[i] * indices_[i];
    if (call.isCopy()) call.offset %= record_.tensorBytes[call.tensor];
    std::vector<int32_t> waits;
    std::vector<std::optional<int64_t>> sources;
    for (const size_t index : statement.reads) {
      Buffer& buffer = buffers_[index];
      Slot& slot = buffer.slots[buffer.slot()];
      if (slot.lastWrite >= 0 && program_.calls[slot.lastWrite].pipe != call.pipe)
        waits.push_back(slot.lastWrite);
      slot.lastUses[pipe] = number + 1;
      sources.push_back(buffer.addresses.empty()
                            ? std::nullopt
                            : std::optional(buffer.addresses.at(buffer.slot())));
    }
    if (statement.writes) {
      Buffer& buffer = buffers_[*statement.writes];
      if (std::ranges::count(statement.reads, *statement.writes) == 0) ++buffer.writes;
      Slot& slot = buffer.slots[buffer.slot()];
      for (size_t other = 0; other < timeline::kPipes; ++other) {
        if (other != pipe && slot.lastUses[other] > 0) waits.push_back(slot.lastUses[other] - 1);
      }
      slot.lastWrite = number;
      slot.lastUses[pipe] = number + 1;
    }
    if (call.pipe == timeline::Pipe::Vector)
      call.conflictCycles = timeline::countConflictCycles(sources, statement.blockStrides);
    program_.add(call, waits);
  }

  const Json& case_;
  timeline::Record record_;
  std::map<std::string, int32_t> tensors_;
  std::map<std::string, size_t> bufferNumbers_;
  std::vector<Buffer> freshBuffers_;

  // Of the block that is being unrolled.
  std::vector<Buffer> buffers_;
  std::array<bool, timeline::kPipes> barriers_{};
  /// The block's index in its group, and then that of each loop.
  std::vector<int64_t> indices_;
  timeline::Program program_;
};

}  // namespace

timeline::Record recordOfCase(const Json& timingCase) { return CaseReader(timingCase).read(); }

timeline::Conditions conditionsOfCase(const Json& timingCase) {
  const Json& chip = timingCase.at("chip");
  return {{chip.at("name"), chip.at("vector_cores"), 0, chip.at("mhz"),
           integerOf(chip.at("l2_mib")) << 20},
          timingCase.at("l2") == "cold"};
}

}  // namespace tilescope
