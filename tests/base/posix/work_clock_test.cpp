#include <sched.h>

#include <array>
#include <ctime>
#include <thread>

#include "platform/work_clock.h"
#include "support/support.h"

namespace ks::test {
namespace work_clock {

TEST(WorkClock, CountsAllTheTimeOfAProcessThatOnlySleeps) {
  const Process sleeper({"sleep", "1000"});
  WorkClock clock(sleeper.id());
  // It may take a while to fall asleep.
  double share = 0;
  for (int laps = 0; laps < 1000 && share < 1; ++laps) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    share = clock.lap();
  }
  EXPECT_EQ(share, 1);
}

TEST(WorkClock, CountsNoMoreThanTheCpuTimeOfAProcessThatWaitsForACore) {
  // Four loops on one core, so that each waits for most of the time.
  const std::vector<std::string> loop{"taskset", "-c", std::to_string(sched_getcpu()),
                                      "sh",      "-c", "while :; do :; done"};
  const Process timed(loop);
  const std::array rivals{Process(loop), Process(loop), Process(loop)};
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  WorkClock clock(timed.id());
  double countedMs = 0;
  for (Stopwatch lap; countedMs < 100; lap = {}) {
    while (!clock.isLapDue()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const double wallMs = lap.elapsedMs();
    countedMs += wallMs * clock.lap();
  }

  clockid_t cpuClock{};
  timespec used{};
  ASSERT_EQ(clock_getcpuclockid(timed.id(), &cpuClock), 0);
  ASSERT_EQ(clock_gettime(cpuClock, &used), 0);
  constexpr double kTwoTicksMs = 20;
  EXPECT_GE(1e3 * used.tv_sec + 1e-6 * used.tv_nsec, countedMs - kTwoTicksMs);
}

}  // namespace work_clock
}  // namespace ks::test
