#include "check/speed_ratio.h"

#include "check/job_process.h"
#include "check/small_runs.h"
#include "compute/device.h"
#include "runtime/source_loader.h"

namespace ks {
namespace {

using KernelTimes = std::map<std::string, double>;

Take timedTake(const Controls& controls) {
  constexpr int kMostTimedFrames = 30;
  Take take{.purpose = Take::Purpose::Time, .frames = kMostTimedFrames};
  take.controls = controls;
  return take;
}

double timeApartFrom(const KernelTimes& times, const KernelTimes& shared) {
  double total = 0;
  for (const auto& [kernel, ms] : times) total += shared.contains(kernel) ? 0 : ms;
  return total;
}

}  // namespace

SpeedRatio::SpeedRatio(Job& job, const CheckOptions& options)
    : options_(options), firstTake_(job.takes.size()) {
  const BufferCheck& line = job.scene->spec.checks.speed.value();
  Controls controls{.size = {640, 360}};
  controls.open(job.scene);
  job.takes.push_back(timedTake(controls));
  if (line.file.empty()) {
    for (const auto& [name, text] : line.otherwise) controls.set(name, text);
    job.takes.push_back(timedTake(controls));
    return;
  }
  const bool onCpu = allDevices().at(job.device).isCpu();
  const Configuration configuration = SourceLoader().configure(controls, onCpu);
  Job plain{loadReference(*job.scene, line), job.device, job.seconds};
  plain.takes.push_back(timedTake(controlsLike(configuration, plain.scene)));
  plainJob_ = std::move(plain);
}

std::optional<double> SpeedRatio::from(const JobResult& result) const {
  if (!result.findings.empty()) return std::nullopt;
  const KernelTimes& own = result.footage.at(firstTake_).kernelMs;
  const std::vector<Footage> plainFootage =
      plainJob_ ? runJob(*plainJob_, options_).footage : std::vector{result.footage.back()};
  if (plainFootage.empty()) return std::nullopt;
  const KernelTimes& plain = plainFootage.front().kernelMs;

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
