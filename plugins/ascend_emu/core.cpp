#include "ascend_emu/core.h"

#include <algorithm>

#include "ascend_emu/calls/calls.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

using Kind = Finding::Kind;

constexpr int64_t kMostThreads = 2048;
constexpr int64_t kMostSimtUbBytes = 216 << 10;

/// The bytes that a repeat has, and that the model counts a load to L0 in.
constexpr int64_t kModelledBytes = 256;

/// What a call has moved, so far as its core counts.
struct Tally {
  int64_t bytesRead, elementsWritten;

  explicit Tally(const Call& call)
      : bytesRead(call.instruction.pipe == kMte1 ? call.memoryOf(call.operands[1]).bytesRead()
                                                 : call.core.ub.bytesRead()),
        elementsWritten(call.core.counts.vector_elements) {}
};

/// Notes a vector call, or a load to L0. Copies and products note themselves.
void recordWork(const Call& call, const Tally& before) {
  const Tally after(call);
  const int64_t read = after.bytesRead - before.bytesRead;
  if (call.instruction.pipe == kMte1) {
    const Space space = call.operands[0].place.space;
    call.core.recorder.noteWork(kMte1, ceilDiv(read, kModelledBytes),
                                space == Space::L0A   ? "L0A"
                                : space == Space::L0B ? "L0B"
                                                      : "C2");
  }
  if (call.instruction.pipe != kVector) return;
  std::array<int64_t, 4> strides{};
  for (size_t i = 0; i < std::min(strides.size(), call.operands.size()); ++i)
    strides[i] = call.operands[i].blockStride;
  const size_t first = call.op() == Op::Select ? 2 : 1;
  const bool hasTwoSources = call.op() <= Op::Select && call.has(first) && call.has(first + 1);
  std::array<std::optional<int64_t>, 2> sources;
  if (hasTwoSources)
    sources = {call.operands[first].place.address, call.operands[first + 1].place.address};
  const int64_t bytes = std::max(
      read, bytesOf(call.operands[0].element, after.elementsWritten - before.elementsWritten));
  const int64_t repeats = call.core.repeats > 0 && call.op() < Op::Sin
                              ? call.core.repeats
                              : ceilDiv(bytes, kModelledBytes);
  call.core.recorder.noteWork(
      kVector, repeats, nullptr,
      timeline::countConflictCycles(std::span(sources).first(hasTwoSources ? 2 : 0), strides));
}

}  // namespace

Core::Core(Grid& grid, int64_t block)
    : grid_(grid),
      block_(block),
      state_(grid.shape().architecture, grid.kind() == KernelKind::Cube, block, grid.memory(),
             registers, grid.report().warnings, grid.report().counts[block],
             grid.report().recording ? &*grid.report().recording : nullptr) {}

void Core::finish() {
  state_.events.checkAllCleared();
  state_.buffers.warnOfUnfreed();
  if (std::ranges::count(state_.fullUnits, true) > 0) {
    throw Finding{
        Finding::Kind::UnmatchedFlag, lastKnown_,
        "Fixpipe must drain all that Mmad wrote with unitFlag 3, or the next kernel can hang"};
  }
  state_.recorder.finish(block_);
  if (state_.atomic.kind == Atomic::None) return;
  state_.warnings.add(state_.atomic.where,
                      "no SetAtomicNone follows, so the next kernel may start in this mode");
}

void Core::stopAt(const Finding& finding) {
  state_.recorder.addFinding(finding.where);
  state_.recorder.finish(block_);
}

Where Core::locate(Where where) {
  if (where.file != nullptr) return lastKnown_ = where;
  return Where(lastKnown_.file, -lastKnown_.line);
}

int64_t Core::execute(Op op, const Operand* operands, int operandCount, const Lanes& lanes,
                      std::initializer_list<Number> numbers, Where where) {
  const Instruction& instruction = instructionOf(op);
  Call call{instruction, std::span(operands, operandCount), lanes, numbers, locate(where), state_};
  const bool multiplies = op == Op::Mmad || op >= Op::MatmulToUb;
  state_.recorder.begin(instruction.pipe, call.site(),
                        bytesOf(operands[multiplies ? 1 : 0].element));
  requireType(instruction.name, operands[0].element, instruction.types, call.where);
  const auto isInUb = [](const Operand& operand) { return operand.place.space == Space::Ub; };
  if (state_.isCube && std::ranges::any_of(call.operands, isInUb))
    call.refuse(
        {"{} needs UB, but this kernel is for cube cores, which have none", instruction.name});
  for (const Operand& operand : call.operands) state_.buffers.noteUse(operand.place, call.where);
  state_.hazards.issue(instruction.pipe, call.site());
  const Tally before(call);
  state_.repeats = 0;
  instruction.run(call);
  // The manual asks for the barrier, but the vendor's own sample does without.
  if (state_.hazards.settle())
    state_.warnings.add(call.where,
                        "two Mmad calls of under ten fractals share their sums; put "
                        "PipeBarrier<PIPE_M>() between them");
  recordWork(call, before);
  if (std::ranges::any_of(call.operands,
                          [](const Operand& operand) { return operand.place.bypassesL2; }))
    state_.recorder.bypassL2();
  state_.recorder.end();
  if (instruction.pipe == kVector) ++state_.counts.vector_calls;
  return call.result;
}

void* Core::access(const Local& place, int64_t bytes, bool writes, Where where) {
  ++state_.counts.scalar_accesses;
  const Site site{writes ? "SetValue" : "GetValue", where};
  if (place.space == Space::Global) {
    state_.global.noteScalar(hostAddressOf(place), bytes, writes, where);
    state_.recorder.addScalarAccess(site);
    return hostAddressOf(place);
  }
  state_.buffers.noteUse(place, where);
  state_.hazards.issue(kScalar, site);
  if (writes) {
    state_.ub.write(place, 0, bytes, where);
  } else {
    state_.ub.read(place, 0, bytes, where);
  }
  state_.hazards.settle();
  state_.recorder.addScalarAccess(site);
  return state_.ub.start() + place.address;
}

int64_t Core::convert(Number value, Element target, int roundMode, Where where) {
  return static_cast<int64_t>(castScalar(value, target, roundMode, where));
}

void Core::setAtomic(Atomic kind, Element element, Where where) {
  constexpr std::array kNames = {"", "SetAtomicAdd", "SetAtomicMax", "SetAtomicMin"};
  if (kind != Atomic::None) {
    requireType(kNames[static_cast<size_t>(kind)], element,
                {Type::Half, Type::BFloat, Type::Float, Type::Int8, Type::Int16, Type::Int32},
                where);
  }
  state_.atomic = {kind, element, where};
}

void Core::barrier(Pipe pipe, Where /*where*/) noexcept {
  if (pipe >= kPipes) return state_.hazards.orderAll();
  state_.hazards.order(pipe, pipe);
}

void Core::syncCores(int64_t blocks, Where where) {
  state_.hazards.orderAll();
  state_.recorder.begin(kScalar, {"SyncAll", where}, 4);
  state_.recorder.noteOther(timeline::Call::Kind::Meeting, blocks);
  state_.recorder.end();
  // All later calls wait for the meeting.
  state_.hazards.orderAll();
  grid_.synchronise(*this, blocks, where);
}

Local Core::bufferAt(const void* address, Where where) {
  const int64_t offset = static_cast<const std::byte*>(address) - state_.ub.start();
  const Local buffer = state_.buffers.bufferAt(offset);
  if (buffer.space == Space::Ub) return buffer;
  throw Finding{Kind::OutOfBounds, where, {"{} B into UB is past every buffer", offset}};
}

void Core::runThreads(int64_t threads, const void* const* pointers, int count, void (*body)(void*),
                      void* context, Where where) {
  const LaunchShape& shape = grid_.shape();
  if (shape.architecture != kArchitecture950) {
    throw Finding{Kind::BadArgument, where,
                  "this chip has no SIMT; plan for a 950, such as Ascend950PR_9599"};
  }
  if (threads < 1 || threads > kMostThreads)
    throw Finding{Kind::BadArgument, where, {"{} threads are not 1 to {}", threads, kMostThreads}};
  const int64_t used = state_.buffers.usedBytes();
  if (shape.declaredUbBytes > kMostSimtUbBytes || used > shape.declaredUbBytes) {
    throw Finding{
        Kind::UbOverflow,
        where,
        {"SIMT code needs its {} B of buffers declared at launch, up to {} B, but {} B are", used,
         kMostSimtUbBytes, shape.declaredUbBytes}};
  }
  // Its plain accesses are not seen, so it counts as a write of each buffer that it is given.
  state_.hazards.issue(kVector, {"asc_vf_call", where});
  state_.recorder.begin(kVector, {"asc_vf_call", where}, 4);
  for (const void* pointer : std::span(pointers, count)) {
    if (!state_.ub.contains(pointer)) continue;
    const Local buffer = bufferAt(pointer, where);
    state_.ub.write(buffer, 0, buffer.bits / 8, where);
  }
  state_.hazards.settle();
  // It is drawn as if each thread took a repeat.
  state_.recorder.noteOther(timeline::Call::Kind::Threads, threads);
  state_.recorder.end();
  threads_ = std::make_unique<Turns>(threads, [=] { body(context); });
  threads_->run();
  threads_.reset();
  ++state_.counts.vector_calls;
}

void Core::checkAtomic(const void* address, Element element, Where where) {
  constexpr TypeSet kInUb = {Type::Int32, Type::UInt32, Type::Float};
  ++state_.counts.vector_elements;
  if (state_.ub.contains(address)) {
    requireType("asc_atomic_add in UB", element, kInUb, where);
    bufferAt(address, where);
    return;
  }
  requireType("asc_atomic_add", element, kInUb | TypeSet{Type::Int64}, where);
  state_.global.noteAtomic(address, bytesOf(element), where);
}

void Core::dump(const Operand& tensor, int64_t tag, int64_t count, int64_t columns, Where where) {
  const Local& place = tensor.place;
  const int64_t bytes = bytesOf(tensor.element, count);
  const bool isGlobal = place.space == Space::Global;
  if (isGlobal) grid_.memory().checkRead(hostAddressOf(place), bytes, where);
  // The read is never settled, since printing must not hide a race, or make one.
  state_.hazards.issue(kScalar, {"DumpTensor", where});
  grid_.report().printer.dump(
      {"DumpTensor {} at {}, core {}: {} of {} in {}", tag, placeText(where), block_, count,
       nameOf(tensor.element), nameOf(place.space)},
      isGlobal ? hostAddressOf(place) : state_.memoryOf(place).read(place, 0, bytes, where),
      tensor.element, count, columns);
}

void Core::trap(const char* condition, Where where) {
  throw Finding{Kind::Trap, where,
                condition != nullptr ? Message("{} does not hold", condition) : "Trap is called"};
}

void Core::checkTiling(const char* type, int64_t bytes, int64_t givenBytes, Where where) {
  if (bytes <= givenBytes) return;
  throw Finding{
      Kind::OutOfBounds,
      where,
      {"{} has {} B, but the manifest's tiling has {} B; give it every field, with its dtype", type,
       bytes, givenBytes}};
}

void Core::refuse(const char* feature, Where where) {
  throw Finding{Kind::NotEmulated, where, {"the emulator lacks {}", feature}};
}

}  // namespace tilescope::emu
