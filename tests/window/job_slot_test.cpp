#include "gui/state/job_slot.h"

#include <gmock/gmock.h>

#include <QTest>
#include <QThread>
#include <future>

namespace tilescope {
namespace {

using testing::ElementsAre;

class Slot : public testing::Test {
 protected:
  void startGiving(int value) {
    slot_.start([this, value](const std::stop_token&) {
      return [this, value] { delivered_.push_back(value); };
    });
  }

  /// Returns once the job runs. It ends when it is asked to stop, and would then deliver 0.
  void startEndless() {
    const auto started = std::make_shared<std::promise<void>>();
    slot_.start([this, started](const std::stop_token& stop) {
      started->set_value();
      while (!stop.stop_requested()) QThread::msleep(1);
      hasEnded_ = true;
      return [this] { delivered_.push_back(0); };
    });
    started->get_future().wait();
  }

  bool becomesIdle() {
    return QTest::qWaitFor([&] { return !slot_.isBusy(); }, 60'000);
  }

  std::vector<int> delivered_;
  std::atomic<bool> hasEnded_ = false;
  JobSlot slot_;
};

TEST_F(Slot, WorksOffTheGuiThreadAndDeliversOnIt) {
  std::vector<bool> wasOnGuiThread;
  slot_.start([&, gui = QThread::currentThread()](const std::stop_token&) {
    return [&, gui, worker = QThread::currentThread()] {
      wasOnGuiThread = {worker == gui, QThread::currentThread() == gui};
    };
  });
  EXPECT_TRUE(slot_.isBusy());
  ASSERT_TRUE(becomesIdle());
  EXPECT_THAT(wasOnGuiThread, ElementsAre(false, true));
}

TEST_F(Slot, StartingAnewStopsTheLastJobAndDropsItsResult) {
  startEndless();
  startGiving(1);
  startGiving(2);
  ASSERT_TRUE(becomesIdle());
  EXPECT_THAT(delivered_, ElementsAre(2));
}

TEST_F(Slot, FinishingWaitsForTheJobAndDeliversNothing) {
  startEndless();
  slot_.finish();
  EXPECT_TRUE(hasEnded_);
  QCoreApplication::processEvents();
  EXPECT_THAT(delivered_, ElementsAre());
}

TEST_F(Slot, CancellingFreesTheSlotAtOnce) {
  startEndless();
  slot_.cancel();
  EXPECT_FALSE(slot_.isBusy());
}

TEST_F(Slot, StaysBusyIfADeliveryStartsItAgain) {
  slot_.start([this](const std::stop_token&) { return [this] { startGiving(3); }; });
  ASSERT_TRUE(becomesIdle());
  EXPECT_THAT(delivered_, ElementsAre(3));
}

}  // namespace
}  // namespace tilescope
