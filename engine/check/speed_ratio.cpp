#include "check/speed_ratio.h"

#include <kernelscope/device.h>

#include "check/job.h"
#include "check/test_cases.h"
#include "runtime/device_fit.h"
#include "runtime/source_loader.h"

namespace ks {
namespace {

using KernelTimes = std::map<std::string, double>;

RunSpec timedRun(const Controls& controls) {
  constexpr int kMostTimedFrames = 30;
  RunSpec spec{.purpose = RunSpec::Purpose::Time, .frames = kMostTimedFrames};
  spec.controls = controls;
  return spec;
}

double timeApartFrom(const KernelTimes& times, const KernelTimes& shared) {
  double total = 0;
  for (const auto& [kernel, ms] : times) total += shared.contains(kernel) ? 0 : ms;
  return total;
}

}  // namespace

SpeedRatio::SpeedRatio(Job& job, const CheckOptions& options)
    : options_(options), firstRun_(job.runs.size()) {
  const BufferCheck& line = job.scene->spec.checks.speed.value();
  Controls controls{.size = {640, 360}};
  controls.open(job.scene);
  job.runs.push_back(timedRun(controls));
  if (line.file.empty()) {
    for (const auto& [name, text] : line.otherwise) controls.set(name, text);
    job.runs.push_back(timedRun(controls));
    return;
  }
  const Configuration configuration =
      SourceLoader().configure(controls, traitsOf(allDevices().at(job.device)));
  Job plain{loadReference(*job.scene, line), job.device, job.seconds};
  plain.runs.push_back(timedRun(controlsLike(configuration, plain.scene)));
  for (const auto& [name, text] : line.otherwise) plain.runs[0].controls.set(name, text);
  plainJob_ = std::move(plain);
}

std::optional<double> SpeedRatio::from(const JobResult& result) const {
  if (!result.findings.empty()) return std::nullopt;
  const KernelTimes& own = result.results.at(firstRun_).kernelMs;
  const std::vector<RunResult> plainResults =
      plainJob_ ? runJob(*plainJob_, options_).results : std::vector{result.results.back()};
  if (plainResults.empty()) return std::nullopt;
  const KernelTimes& plain = plainResults.front().kernelMs;

  // Kernels that both run, such as those that draw, would only dilute the ratio.
  double ownMs = timeApartFrom(own, plain);
  double plainMs = timeApartFrom(plain, own);
  if (ownMs == 0 || plainMs == 0) {
    ownMs = timeApartFrom(own, {});
    plainMs = timeApartFrom(plain, {});
  }
  return ownMs > 0 && plainMs > 0 ? std::optional(plainMs / ownMs) : std::nullopt;
}

}  // namespace ks
