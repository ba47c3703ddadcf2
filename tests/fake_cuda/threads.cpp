#include "fake_cuda/threads.h"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/half.h"

namespace fake_cuda {
namespace {

constexpr unsigned kWarp = 32;
constexpr unsigned kMostThreads = 1024;
constexpr size_t kStackBytes = 32 << 10;
constexpr size_t kGuardBytes = 4096;
constexpr uint8_t kPoison = 0xfd;

struct Thread {
  enum class State : uint8_t { Ready, InWarp, InBlock, Done };
  ucontext_t context;
  State state;
  uint32_t offered, received;
  unsigned partner;
  std::array<char, kStackBytes> stack;
};
using State = Thread::State;

Machine machine;
ucontext_t scheduler;
std::array<Thread, kMostThreads> all;
Entry running;
void** arguments;

void await(State state) {
  Thread& thread = all[machine.thread.x];
  thread.state = state;
  swapcontext(&thread.context, &scheduler);
}

uint32_t shuffle(uint32_t value, unsigned lane) {
  Thread& thread = all[machine.thread.x];
  thread.offered = value;
  thread.partner = machine.thread.x / kWarp * kWarp + lane;
  await(State::InWarp);
  return thread.received;
}

/// Whether any could go on. A shuffle needs its whole warp, and a barrier all that have not ended.
bool wake(Thread* begin, Thread* end) {
  const auto countOf = [](Thread* from, Thread* to, State state) {
    return std::ranges::count(from, to, state, &Thread::state);
  };
  bool woke = false;
  for (Thread* warp = begin; warp + kWarp <= end; warp += kWarp) {
    if (countOf(warp, warp + kWarp, State::InWarp) != kWarp) continue;
    for (Thread* thread = warp; thread < warp + kWarp; ++thread) {
      thread->received = all[thread->partner].offered;
      thread->state = State::Ready;
    }
    woke = true;
  }
  if (woke || countOf(begin, end, State::InWarp) > 0) return woke;
  for (Thread* thread = begin; thread < end; ++thread) {
    if (thread->state != State::InBlock) continue;
    thread->state = State::Ready;
    woke = true;
  }
  return woke;
}

void start(Thread& thread) {
  getcontext(&thread.context);
  thread.context.uc_stack = {thread.stack.data(), 0, kStackBytes};
  thread.context.uc_link = &scheduler;
  thread.state = State::Ready;
  const auto run = [] {
    running(&machine, arguments);
    all[machine.thread.x].state = State::Done;
  };
  makecontext(&thread.context, run, 0);
}

bool runBlock(unsigned threads) {
  Thread* end = all.data() + threads;
  std::for_each(all.data(), end, start);
  do {
    // Backwards, so that a missing barrier after the first thread's write shows.
    for (unsigned i = threads; i-- > 0;) {
      machine.thread.x = i;
      if (all[i].state == State::Ready) swapcontext(&scheduler, &all[i].context);
    }
  } while (wake(all.data(), end));
  return std::ranges::count(all.data(), end, State::Done, &Thread::state) == threads;
}

}  // namespace

bool launch(Entry entry, unsigned blocks, unsigned threads, unsigned sharedBytes,
            void** parameters) {
  std::vector<uint8_t> shared(sharedBytes + kGuardBytes);
  machine = {.threads = {threads, 1, 1},
             .blocks = {blocks, 1, 1},
             .shared = shared.data(),
             .syncThreads = [] { await(State::InBlock); },
             .shuffle = shuffle,
             .widen = tilescope::float16ToFloat,
             .narrow = tilescope::floatToFloat16};
  running = entry;
  arguments = parameters;
  for (machine.block.x = 0; machine.block.x < blocks; ++machine.block.x) {
    std::ranges::fill(shared, kPoison);
    if (!runBlock(threads)) return false;
    if (std::count(shared.begin() + sharedBytes, shared.end(), kPoison) != kGuardBytes)
      return false;
  }
  return true;
}

}  // namespace fake_cuda
