#include "ascend_emu/calls/calls.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

constexpr int64_t kMostRows = 4095;
constexpr int64_t kMostRowBytes = 2'097'151;
constexpr int64_t kMostUbGapBytes = 65535 * kBlockBytes;

struct Rows {
  int64_t count, bytes, sourceGap, targetGap;

  bool isEmpty() const { return count == 0 || bytes == 0; }
};

Rows checkedRows(const Call& call) {
  const Rows rows{call.whole(0), call.whole(1), call.whole(2), call.whole(3)};
  if (rows.isEmpty()) return rows;
  const int64_t ubGap = call.instruction.pipe == kIn ? rows.targetGap : rows.sourceGap;
  if (rows.count > kMostRows || rows.bytes > kMostRowBytes ||
      (rows.count > 1 && ubGap > kMostUbGapBytes)) {
    call.refuse({"a copy has {} rows of {} B, {} B apart in UB; the limits are {}, {} and {}",
                 rows.count, rows.bytes, ubGap, kMostRows, kMostRowBytes, kMostUbGapBytes});
  }
  for (const Operand& operand : call.operands) {
    if (operand.place.space > Space::L1)
      call.refuse({"this copy cannot reach {}", nameOf(operand.place.space)});
    if (operand.place.space != Space::Global) checkAligned(operand.place, call.where);
  }
  return rows;
}

/// What a copy in puts around a row, and after it up to the end of a block.
class Padding {
 public:
  explicit Padding(const Call& call)
      : element_(call.operands[0].element),
        left_(bytesOf(element_, call.whole(5))),
        right_(bytesOf(element_, call.whole(6))) {
    if (left_ + right_ == 0) return;
    if (std::max(left_, right_) > kBlockBytes) call.refuse("padding is 32 B at most on each side");
    const Number given = call.whole(4) != 0 ? call.numbers[7] : call.core.registers.padValue;
    if (call.whole(4) != 0 && element_.bits == 64 && given.bits != 0)
      call.refuse("a type of 8 B can only be padded with 0");
    if (call.whole(4) != 0 || given.element.type != Type::Other) value_ = given.bits;
  }

  int64_t bytesFor(int64_t row) const { return alignUp(left_ + row + right_, kBlockBytes); }

  void place(std::byte* target, const std::byte* row, int64_t bytes) const {
    std::memcpy(target + left_, row, bytes);
    uint64_t value = value_;
    if (left_ + right_ == 0) std::memcpy(&value, row, std::min<int64_t>(bytes, sizeof value));
    fillElements(target, left_, element_, value);
    fillElements(target + left_ + bytes, bytesFor(bytes) - left_ - bytes, element_, value);
  }

 private:
  Element element_;
  int64_t left_, right_;
  /// Poison, unless the kernel has set one.
  uint64_t value_ = ~uint64_t{0};
};

}  // namespace

void storeRow(const CoreState::AtomicMode& atomic, std::byte* target, const std::byte* source,
              int64_t bytes) {
  if (atomic.kind == Atomic::None) {
    std::memcpy(target, source, bytes);
    return;
  }
  const Op op = atomic.kind == Atomic::Add   ? Op::Add
                : atomic.kind == Atomic::Max ? Op::Max
                                             : Op::Min;
  const auto combine = instructionOf(op).formula.real;
  const Element element = atomic.element;
  for (int64_t i = 0; i < bytes / bytesOf(element); ++i) {
    const double value = combine(realOf(loadElement(target, element, i), element),
                                 realOf(loadElement(source, element, i), element), 0);
    storeElement(target, element, i, bitsOf(value, element));
  }
}

void copyIn(Call& call) {
  const Rows rows = checkedRows(call);
  if (rows.isEmpty()) return;
  const Padding padding(call);
  const GlobalRows source{hostAddressOf(call.operands[1].place), rows.count, rows.bytes,
                          rows.bytes + rows.sourceGap};
  call.core.global.noteCopyIn(source, call.site());
  const int64_t taken = padding.bytesFor(rows.bytes);
  for (int64_t row = 0; row < rows.count; ++row) {
    padding.place(call.write(call.operands[0], row * (taken + rows.targetGap), taken),
                  source.row(row), rows.bytes);
  }
  ++call.core.counts.copies_in;
  call.core.counts.bytes_in += rows.count * rows.bytes;
}

void copyOut(Call& call) {
  const Rows rows = checkedRows(call);
  if (rows.isEmpty()) return;
  const GlobalRows target{hostAddressOf(call.operands[0].place), rows.count, rows.bytes,
                          rows.bytes + rows.targetGap};
  call.core.global.noteCopyOut(target, call.core.atomic.kind != Atomic::None, call.site());
  const int64_t pitch = alignUp(rows.bytes, kBlockBytes) + rows.sourceGap;
  for (int64_t row = 0; row < rows.count; ++row) {
    storeRow(call.core.atomic, target.row(row),
             call.read(call.operands[1], row * pitch, rows.bytes), rows.bytes);
  }
  ++call.core.counts.copies_out;
  call.core.counts.bytes_out += rows.count * rows.bytes;
}

void copyWithin(Call& call) {
  const Rows rows = checkedRows(call);
  for (int64_t row = 0; row < rows.count && !rows.isEmpty(); ++row) {
    const std::byte* source =
        call.read(call.operands[1], row * (rows.bytes + rows.sourceGap), rows.bytes);
    std::memmove(call.write(call.operands[0], row * (rows.bytes + rows.targetGap), rows.bytes),
                 source, rows.bytes);
  }
  call.core.counts.vector_elements += rows.count * rows.bytes / bytesOf(call.operands[0].element);
}

void initOutput(Call& call) {
  const Operand& to = call.operands[0];
  const int64_t bytes = saturatingMul(call.whole(0), bytesOf(to.element));
  if (bytes == 0) return;
  const Operand stack{call.core.buffers.stackBuffer()};
  if (stack.place.bits == 0) {
    throw Finding{Finding::Kind::UbOverflow, call.where,
                  "the buffers leave no stack buffer for this call; make it before InitBuffer"};
  }
  // V fills the stack buffer, and MTE3 copies it out as often as needed. Nothing waits for MTE3.
  call.core.hazards.order(kVector, kOut);
  const GlobalRows target{hostAddressOf(to.place), 1, bytes, bytes};
  call.core.global.noteCopyOut(target, false, call.site());
  const int64_t staged = std::min(bytes, stack.place.bits / 8);
  fillElements(call.core.ub.start() + stack.place.address, staged, to.element,
               call.numbers[1].bits);
  call.read(stack, 0, staged);
  fillElements(target.start, bytes, to.element, call.numbers[1].bits);
  ++call.core.counts.copies_out;
  call.core.counts.bytes_out += bytes;
}

}  // namespace tilescope::emu
