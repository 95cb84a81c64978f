// Which matches run in the background, and that nothing waits for them there.
#include <future>
#include <latch>
#include <thread>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/strand.hpp>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "host/scheduling/coalescing.h"
#include "host/scheduling/lane.h"
#include "host/scheduling/placement.h"

namespace sortie::host {
namespace {

using namespace std::chrono_literals;

Placement after_a_cheap_tick() {
  Placement placement(50ms);
  EXPECT_TRUE(placement.measured());
  placement.note_turn(1, 1ms, 1ms);
  return placement;
}

TEST(Placement, ACheapMatchStaysAndIsNotMeasured) {
  const Placement placement = after_a_cheap_tick();
  EXPECT_FALSE(placement.measured());
  EXPECT_FALSE(placement.in_background());
}

TEST(Placement, ABusyMachineHasAMatchMeasuredButNeverMoved) {
  Placement placement = after_a_cheap_tick();
  for (int tick = 0; tick < 1000; ++tick) placement.note_turn(1, 1min, 1ms);
  EXPECT_TRUE(placement.measured());
  EXPECT_FALSE(placement.in_background());
}

TEST(Placement, AShortDelayHasOnlyAFewTicksMeasured) {
  Placement placement = after_a_cheap_tick();
  placement.note_turn(1, 8ms, 0ms);
  placement.note_turn(7, 8ms, 1ms);
  EXPECT_TRUE(placement.measured());
  placement.note_turn(1, 1ms, 1ms);
  EXPECT_FALSE(placement.measured());
}

TEST(Placement, AVeryLongTickIsCaughtTheNextTime) {
  Placement placement = after_a_cheap_tick();
  placement.note_turn(1, 2s, 0ms);
  placement.note_turn(10 * kSuspectTicks, 1ms, 1ms);
  EXPECT_TRUE(placement.measured());
}

TEST(Placement, ALongTurnNowAndThenMovesNoMatch) {
  Placement placement = after_a_cheap_tick();
  for (int turn = 0; turn < 10; ++turn) placement.note_turn(kSuspectTicks, 20ms, 20ms);
  EXPECT_FALSE(placement.in_background());
}

TEST(Placement, ARunOfLongTurnsMovesAMatchUntilItHasLongBeenCheap) {
  Placement placement = after_a_cheap_tick();
  for (int turn = 0; turn < 5; ++turn) placement.note_turn(1, 6ms, 6ms);
  placement.note_turn(kSuspectTicks - 1, 1ms, 1ms);
  EXPECT_TRUE(placement.in_background());
  placement.note_turn(1, 1ms, 1ms);
  EXPECT_FALSE(placement.in_background());
  EXPECT_FALSE(placement.measured());
}

TEST(Placement, AnUploadNeverComesBack) {
  Placement placement(50ms);
  placement.note_upload();
  placement.note_turn(1, 6ms, 6ms);
  placement.note_turn(1'000'000, 1ms, 1ms);
  EXPECT_TRUE(placement.in_background());
  EXPECT_TRUE(placement.measured());
}

TEST(BackgroundPool, NoTaskWaitsForAnotherToEnd) {
  std::latch all_begun(9);
  BackgroundPool pool({});
  for (int task = 0; task < 8; ++task) pool.post([&] { all_begun.arrive_and_wait(); });
  all_begun.arrive_and_wait();
}

TEST(Lane, TakesItsStrandToALowerPriorityAndBack) {
  boost::asio::io_context shared;
  BackgroundPool background({});
  const boost::intrusive_ptr<Lane> lane(new Lane(shared, background));
  const boost::asio::any_io_executor strand = boost::asio::make_strand(LaneExecutor<>(lane));
  const int own_niceness = ::getpriority(PRIO_PROCESS, 0);

  lane->in_background = true;
  std::promise<int> niceness;
  std::thread::id second_thread;
  boost::asio::post(strand, [&] {
    lane->in_background = false;
    boost::asio::post(strand, [&] { second_thread = std::this_thread::get_id(); });
    niceness.set_value(::getpriority(PRIO_PROCESS, 0));
  });
  EXPECT_EQ(niceness.get_future().get(), std::min(own_niceness + 10, 19));
  const auto work = boost::asio::make_work_guard(shared);
  shared.run_one();
  EXPECT_EQ(second_thread, std::this_thread::get_id());
}

TEST(Coalescing, ALongWaitEndsOnTheGridAndNeverEarly) {
  using std::chrono::microseconds;
  const wire::Time now{std::chrono::seconds(7)};
  EXPECT_EQ(coalesce(now + microseconds(100'001), now), now + microseconds(102'000));
  EXPECT_EQ(coalesce(now + microseconds(102'000), now), now + microseconds(102'000));
  EXPECT_EQ(coalesce(now + microseconds(16'667), now), now + microseconds(16'667));
  EXPECT_EQ(coalesce(wire::kNever, now), wire::kNever);
}

}  // namespace
}  // namespace sortie::host
