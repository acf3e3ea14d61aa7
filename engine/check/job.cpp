#include "check/job.h"

#include "check/check_runner.h"
#include "opencl/quirks.h"
#include "scene/scene.h"
#include "worker/server.h"
#include "worker/worker.h"

namespace ks {

KS_FIELDS(DifferenceImages, expected, actual, difference)
KS_FIELDS(Finding, kind, diagnostic, images)
KS_FIELDS(RunSpec, controls, purpose, frames, stops, inputs, start, loadsBetween)
KS_FIELDS(Job, scene, device, seconds, compilesQuickly, runs)
KS_FIELDS(Writer, kernel, location, range, group)
KS_FIELDS(TracedWrite, frame, writer, buffer, contents)
KS_FIELDS(RunResult, buffers, writers, bound, trace, kernelMs, picture, whyNoPicture)
KS_FIELDS(JobResult, results, findings, failedRun, addresses)

namespace {

// The worker sends what is new as it goes, so that a crash does not take it all away.
void addNews(JobResult& known, JobResult news) {
  std::ranges::move(news.results, std::back_inserter(known.results));
  known.findings = std::move(news.findings);
  known.failedRun = news.failedRun;
  known.addresses.merge(news.addresses);
}

std::unique_ptr<Worker> workerFor(const Job& job, const CheckOptions& options, WorkerOptions chosen) {
  if (job.compilesQuickly && options.spare) {
    if (std::unique_ptr<Worker> spare = options.spare->take()) return spare;
  }
  chosen.program = options.program;
  if (job.compilesQuickly) chosen.environment.emplace_back(quirks::kPoclCompilesOnce);
  return std::make_unique<Worker>(chosen);
}

}  // namespace

void reachVerdict(Verdict& verdict, const Scene& scene, const std::function<void()>& work) {
  const Stopwatch stopwatch;
  try {
    work();
  } catch (const Cancelled&) {
    verdict.skipReason = "the check was stopped";
  } catch (const InputError& error) {
    for (Diagnostic problem : error.diagnostics()) {
      if (problem.location.file.empty()) problem.location.file = scene.file().path;
      verdict.findings.push_back({Finding::Kind::BadInput, problem});
    }
  } catch (const std::exception& error) {
    verdict.findings.emplace_back().diagnostic = {{scene.file().path}, describe(error)};
  }
  verdict.seconds += stopwatch.elapsedMs() / 1000;
}

JobResult runJob(const Job& job, const CheckOptions& options, const WorkerOptions& workerOptions) {
  const std::unique_ptr<Worker> worker = workerFor(job, options, workerOptions);
  JobResult result;
  const CallOptions call{
      .kernelSeconds = job.seconds,
      // Compiling has no limit of its own, but a driver that is silent for this long is taken to hang.
      .silenceSeconds = std::max(15.0, 24 * job.seconds),
      .abandons = [&] { return options.stop.stop_requested(); },
      .onEvent =
          [&](const Message& event) {
            if (event.is<JobResult>()) addNews(result, worker->read<JobResult>(event));
          }};
  try {
    worker->call(job, call);
  } catch (const WorkerFailure& failure) {
    const WorkerFailure::Cause cause = failure.details.cause;
    const bool tookTooLong = cause == WorkerFailure::Cause::Timeout || cause == WorkerFailure::Cause::Hang;
    result.findings.push_back(
        {tookTooLong ? Finding::Kind::Timeout : Finding::Kind::Crash, failure.diagnosticIn(*job.scene)});
  } catch (const InputError& error) {
    for (const Diagnostic& problem : error.diagnostics())
      result.findings.push_back({Finding::Kind::Compile, problem});
  } catch (const std::runtime_error& error) {
    result.findings.push_back({Finding::Kind::Driver, {{job.scene->file().path}, error.what()}});
  }
  worker->kill();
  return result;
}

void serveJobs(WorkerServer& server) {
  server.on<Job>([&server](const Job& job) {
    server.monitor().waitForEachLaunch();
    CheckRunner(job, [&](const JobResult& news) { server.send(news); }).run();
    return true;
  });
}

}  // namespace ks
