#include "platform/work_clock.h"

#include <algorithm>
#include <utility>

#include "platform/windows/win32.h"

namespace ks {
namespace {

double cpuMsOf(int process) {
  const Handle handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process));
  FILETIME start;
  FILETIME end;
  FILETIME system;
  FILETIME user;
  if (!handle || !GetProcessTimes(handle.get(), &start, &end, &system, &user)) return 0;
  const auto msOf = [](const FILETIME& time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e4;
  };
  return msOf(system) + msOf(user);
}

}  // namespace

// The whole process counts as one thread, and as asleep if it has used no time.
WorkClock::WorkClock(int process) : process_(process), threadMs_{{0, cpuMsOf(process)}} {}

double WorkClock::lap() {
  const double wallMs = std::exchange(lap_, {}).elapsedMs();
  const double beforeMs = std::exchange(threadMs_[0], cpuMsOf(process_));
  const double busyMs = threadMs_[0] - beforeMs;
  return wallMs > 0 ? std::min(wallMs, busyMs > 0 ? busyMs : kLongestLapMs) / wallMs : 1;
}

}  // namespace ks
