#include "check/device_comparison.h"

#include <algorithm>

#include "check/buffer_checks.h"
#include "check/job.h"
#include "check/lockstep.h"

namespace ks {
namespace {

// The writes to one buffer in one frame, in order.
using WriteSeries = std::map<std::pair<int, std::string>, std::vector<const TracedWrite*>>;

Job jobUpTo(const CheckResult& result, const CheckedBuffer& until, const CheckOptions& options) {
  const TestCase& run = result.runs[until.run];
  Job job{run.configuration.controls.scene, result.device, options.seconds};
  job.runs = {run.spec({until.frame})};
  return job;
}

std::vector<TracedWrite> traceOf(const CheckResult& result, const CheckedBuffer& until,
                                 const CheckOptions& options) {
  Job job = jobUpTo(result, until, options);
  job.runs[0].purpose = RunSpec::Purpose::Trace;
  JobResult traced = runJob(job, options);
  return traced.results.empty() ? std::vector<TracedWrite>{} : std::move(traced.results[0].trace);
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
std::optional<Finding> findParting(const CheckResult& first, const CheckResult& other,
                                   const CheckedBuffer& differing, const CheckOptions& options) {
  const std::vector<TracedWrite> expected = traceOf(first, differing, options);
  const std::vector<TracedWrite> actual = traceOf(other, differing, options);
  WriteSeries theirs = seriesOf(expected);
  WriteSeries own = seriesOf(actual);
  const SceneSpec& spec = other.runs[differing.run].configuration.spec();
  for (const TracedWrite& write : actual) {
    const auto compared = std::ranges::find(other.checkedBuffers, write.buffer, &CheckedBuffer::buffer);
    const TracedWrite* twin = twinOf(write, own, theirs, compared != other.checkedBuffers.end());
    const BufferSpec* declared = spec.findBuffer(write.buffer);
    if (!twin || std::ranges::count(spec.checks.varying, write.buffer) > 0 || (declared && declared->scratch))
      continue;
    CheckedBuffer now{differing.run, write.buffer, write.frame};
    now.tolerance = compared != other.checkedBuffers.end() ? compared->tolerance : Tolerance{};
    now.contents = write.contents;
    now.writer = write.writer;
    now.operandSize = differing.operandSize;
    auto finding = findDifference(Finding::Kind::DevicesDiffer, now, twin->contents, first.verdict.device);
    if (!finding) continue;
    finding->diagnostic.message.insert(0, fmt::format("the devices first part at pass '{}', in buffer '{}': ",
                                                      write.writer.kernel, write.buffer));
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> findDifferingStep(const Lockstep& both, const CheckedBuffer& end,
                                         const std::string& leader) {
  for (const int frame : both.frames) {
    const CheckedBuffer now =
        checkedBufferOf(both.follower, end.buffer, frame, end.tolerance, end.writer.location);
    const HostArray& expected = both.leader.buffers.at(frame).at(end.buffer);
    if (const auto finding = findDifference(Finding::Kind::DevicesDiffer, now, expected, leader))
      return both.explain(*finding, frame);
  }
  return std::nullopt;
}

}  // namespace

void compareDevices(const CheckResult& first, CheckResult& other, const CheckOptions& options) {
  Verdict& verdict = other.verdict;
  const std::string& leader = first.verdict.device;
  std::optional<Lockstep> both;
  const CheckedBuffer* stepped = nullptr;  // what `both` was run for
  for (const CheckedBuffer& checked : other.checkedBuffers) {
    const auto twin = std::ranges::find_if(first.checkedBuffers, [&](const CheckedBuffer& one) {
      return one.run == checked.run && one.buffer == checked.buffer;
    });
    if (checked.variesByDevice || twin == first.checkedBuffers.end()) continue;
    auto finding = findDifference(Finding::Kind::DevicesDiffer, checked, twin->contents, leader);
    if (!finding) continue;
    const TestCase& run = other.runs[checked.run];
    if (checked.frame > checked.horizon) {
      // It may only be their rounding that has grown.
      if (!stepped || stepped->run != checked.run || stepped->horizon != checked.horizon) {
        both = runInLockstep(jobUpTo(first, checked, options), jobUpTo(other, checked, options),
                             checked.horizon, checked.frame, run.bytes(), options);
        stepped = &checked;
      }
      if (both) finding = findDifferingStep(*both, checked, leader);
    }
    if (!finding) continue;
    if (const auto parting = findParting(first, other, checked, options))
      verdict.findings.push_back(run.stamp(*parting));
    finding->diagnostic.message.insert(0, "the devices differ: ");
    verdict.findings.push_back(run.stamp(*finding));
    return;
  }
  if (const std::string& lack = std::max(first.whyNoPicture, other.whyNoPicture); !lack.empty())
    verdict.skipReason = "only its buffers are compared between the devices, since " + lack;
  else if (!std::ranges::all_of(other.checkedBuffers, &CheckedBuffer::variesByDevice))
    verdict.verified.push_back("agrees with " + leader + (stepped ? ", a frame at a time" : ""));
}

}  // namespace ks
