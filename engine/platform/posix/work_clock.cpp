#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/text.h"
#include "platform/files.h"
#include "platform/work_clock.h"

namespace ks {
namespace {

struct ThreadTimes {
  std::map<int, double> cpuMs;
  bool anyWantsACore = false;
};

// Leaves out the thread that asks.
ThreadTimes readThreadTimes(int process) {
  // Counted from the end of the thread's name, in the `stat` of proc(5).
  constexpr std::size_t kStateField = 1;
  constexpr std::size_t kUserTicksField = 12;
  constexpr std::size_t kSystemTicksField = 13;
  const double tickMs = 1000.0 / static_cast<double>(sysconf(_SC_CLK_TCK));
  ThreadTimes times;
  std::error_code gone;
  for (fs::directory_iterator task(fmt::format("/proc/{}/task", process), gone), end; !gone && task != end;
       task.increment(gone)) {
    const auto thread = static_cast<int>(parseInteger(task->path().filename().string()).value_or(0));
    std::string stat;
    std::getline(std::ifstream(task->path() / "stat"), stat);
    const auto fields = split(std::string_view(stat).substr(stat.rfind(')') + 1), ' ');
    if (thread == gettid() || fields.size() <= kSystemTicksField) continue;
    times.anyWantsACore |= fields[kStateField] == "R";
    times.cpuMs[thread] = tickMs * (parseNumber(fields[kUserTicksField]).value_or(0) +
                                    parseNumber(fields[kSystemTicksField]).value_or(0));
  }
  return times;
}

}  // namespace

WorkClock::WorkClock(int process) : process_(process), threadMs_(readThreadTimes(process).cpuMs) {}

double WorkClock::lap() {
  const double wallMs = std::exchange(lap_, {}).elapsedMs();
  ThreadTimes now = readThreadTimes(process_);
  double busiestMs = 0;
  for (const auto& [thread, ms] : now.cpuMs) busiestMs = std::max(busiestMs, ms - threadMs_[thread]);
  threadMs_ = std::move(now.cpuMs);
  const double countedMs = std::min(wallMs, now.anyWantsACore ? busiestMs : kLongestLapMs);

  return wallMs > 0 ? countedMs / wallMs : 1;
}

}  // namespace ks
