#include "check/device_comparison.h"

#include <algorithm>

#include "check/job_process.h"

namespace ks {
namespace {

// The writes to one buffer in one frame, in order.
using WriteSeries = std::map<std::pair<int, std::string>, std::vector<const TracedWrite*>>;

std::vector<TracedWrite> traceOf(const Examination& examination, const Snapshot& until,
                                 const CheckOptions& options) {
  const Controls& controls = examination.runs[until.run].configuration.controls;
  Job job{controls.scene, examination.device, options.seconds};
  Take& take = job.takes.emplace_back();
  take.controls = controls;
  take.purpose = Take::Purpose::Trace;
  take.frames = until.frame;
  JobResult result = runJob(job, options);
  return result.footage.empty() ? std::vector<TracedWrite>{} : std::move(result.footage[0].trace);
}

WriteSeries seriesOf(const std::vector<TracedWrite>& trace) {
  WriteSeries series;
  for (const TracedWrite& write : trace) series[{write.frame, write.buffer}].push_back(&write);
  return series;
}

// Devices may run different kernels into scratch buffers laid out differently. So two writes are twins only
// if the same kernel made them, or if they are a frame's last to a buffer that the scene has us compare.
const TracedWrite* twinOf(const TracedWrite& write, WriteSeries& own, WriteSeries& theirs, bool isCompared) {
  const auto& ours = own[{write.frame, write.buffer}];
  const auto& others = theirs[{write.frame, write.buffer}];
  const auto turn = static_cast<std::size_t>(std::ranges::find(ours, &write) - ours.begin());
  if (turn < others.size() && others[turn]->writer.kernel == write.writer.kernel &&
      others[turn]->writer.range == write.writer.range)
    return others[turn];
  return isCompared && turn + 1 == ours.size() && !others.empty() ? others.back() : nullptr;
}

// Runs both again, keeping what every pass wrote.
std::optional<Finding> findParting(const Examination& first, const Examination& other,
                                   const Snapshot& differing, const CheckOptions& options) {
  const std::vector<TracedWrite> expected = traceOf(first, differing, options);
  const std::vector<TracedWrite> actual = traceOf(other, differing, options);
  WriteSeries theirs = seriesOf(expected);
  WriteSeries own = seriesOf(actual);
  const std::vector<std::string>& varying = other.runs[differing.run].configuration.spec().checks.varying;
  for (const TracedWrite& write : actual) {
    const auto compared = std::ranges::find(other.snapshots, write.buffer, &Snapshot::buffer);
    const TracedWrite* twin = twinOf(write, own, theirs, compared != other.snapshots.end());
    if (!twin || std::ranges::count(varying, write.buffer) > 0) continue;
    Snapshot now{differing.run, write.buffer, write.frame};
    now.tolerance = compared != other.snapshots.end() ? compared->tolerance : Tolerance{};
    now.contents = write.contents;
    now.writer = write.writer;
    auto finding = findDifference(Finding::Kind::DevicesDiffer, now, twin->contents, first.verdict.device);
    if (!finding) continue;
    finding->diagnostic.message.insert(0, fmt::format("the devices first part at pass '{}', in buffer '{}': ",
                                                      write.writer.kernel, write.buffer));
    return finding;
  }
  return std::nullopt;
}

}  // namespace

void compareDevices(const Examination& first, Examination& other, const CheckOptions& options) {
  Verdict& verdict = other.verdict;
  for (std::size_t i = 0; i < other.snapshots.size(); ++i) {
    const Snapshot& snapshot = other.snapshots[i];
    auto finding = findDifference(Finding::Kind::DevicesDiffer, snapshot, first.snapshots.at(i).contents,
                                  first.verdict.device);
    if (!finding) continue;
    const SmallRun& run = other.runs[snapshot.run];
    if (const auto parting = findParting(first, other, snapshot, options))
      verdict.findings.push_back(run.stamp(*parting));
    finding->diagnostic.message.insert(0, "the devices differ in the end: ");
    verdict.findings.push_back(run.stamp(*finding));
    return;
  }
  verdict.verified.push_back("agrees with " + first.verdict.device);
}

}  // namespace ks
