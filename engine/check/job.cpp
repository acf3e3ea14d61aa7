#include "check/job.h"

#include "check/check_runner.h"
#include "check/oclgrind/plugin.h"
#include "opencl/quirks.h"
#include "scene/scene.h"
#include "worker/player_requests.h"
#include "worker/server.h"
#include "worker/worker.h"

namespace ks {

struct MeasureTypes {
  using Reply = OwnTypes;
  Configuration configuration;
};

KS_FIELDS(MeasureTypes, configuration)
KS_FIELDS(UnwrittenRead, line, column, element, isLocal, item)
KS_FIELDS(KernelFacts, arrays, fences, unwrittenReads)
KS_FIELDS(RunSpec, controls, purpose, frames, dt, stops, inputs, start, loadsBetween)
KS_FIELDS(Job, scene, device, seconds, compilesQuickly, runs, watch, localFill, turnOrder)
KS_FIELDS(Writer, kernel, location, range, group)
KS_FIELDS(TracedWrite, frame, writer, buffer, contents)
KS_FIELDS(RunResult, buffers, writers, bound, trace, kernelMs, picture, whyNoPicture)
KS_FIELDS(JobResult, results, findings, failedRun, addresses, kernels, whyUnwatched, printed)

namespace {

// The worker sends what is new as it goes, so that a crash does not take it all away.
void addNews(JobResult& known, JobResult news) {
  std::ranges::move(news.results, std::back_inserter(known.results));
  known.findings = std::move(news.findings);
  known.failedRun = news.failedRun;
  known.addresses.merge(news.addresses);
  known.kernels = std::move(news.kernels);
  known.whyUnwatched = news.whyUnwatched;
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

CallOptions patienceFor(double seconds, const CheckOptions& options) {
  // Compiling has no limit of its own, but a driver that is silent for this long is taken to hang.
  return {.kernelSeconds = seconds,
          .silenceSeconds = std::max(15.0, 24 * seconds),
          .abandons = [stop = options.stop] { return stop.stop_requested(); }};
}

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

Finding findingOf(const WorkerFailure& failure, const Scene& scene) {
  const WorkerFailure::Cause cause = failure.details.cause;
  const bool tookTooLong = cause == WorkerFailure::Cause::Timeout || cause == WorkerFailure::Cause::Hang;
  return {tookTooLong ? Finding::Kind::Timeout : Finding::Kind::Crash, failure.diagnosticIn(scene)};
}

TypeMeasurer measurerInWorker(std::size_t device, const CheckOptions& options, WorkerOptions worker) {
  worker.program = options.program;
  return [=](Configuration configuration) -> OwnTypes {
    configuration.controls.device = device;
    try {
      return Worker(worker).call(MeasureTypes{std::move(configuration)},
                                 patienceFor(options.seconds, options));
    } catch (const std::runtime_error&) {
      return {};
    }
  };
}

JobResult runJob(const Job& job, const CheckOptions& options, const WorkerOptions& workerOptions) {
  const std::unique_ptr<Worker> worker = workerFor(job, options, workerOptions);
  JobResult result;
  CallOptions call = patienceFor(job.seconds, options);
  call.onEvent = [&](const Message& event) {
    if (event.is<JobResult>()) addNews(result, worker->read<JobResult>(event));
  };
  try {
    worker->call(job, call);
  } catch (const WorkerFailure& failure) {
    result.findings.push_back(findingOf(failure, *job.scene));
  } catch (const InputError& error) {
    for (const Diagnostic& problem : error.diagnostics())
      result.findings.push_back({Finding::Kind::Compile, problem});
  } catch (const std::runtime_error& error) {
    result.findings.push_back({Finding::Kind::Driver, {{job.scene->file().path}, error.what()}});
  }
  worker->kill();
  result.printed = worker->printed();
  return result;
}

void serveJobs(WorkerServer& server) {
  server.on<Job>([&server](const Job& job) {
    server.monitor().waitForEachLaunch();
    Exchange* plugin = nullptr;
    std::string whyUnwatched;
    try {
      if (job.watch) plugin = &attachPlugin(*job.watch);
    } catch (const DeviceError& error) {
      whyUnwatched = error.what();
    }
    if (plugin) std::tie(plugin->localFill, plugin->turnOrder) = std::tie(job.localFill, job.turnOrder);
    CheckRunner(job, [&](JobResult news) {
      if (plugin) news.kernels = plugin->kernels;
      news.whyUnwatched = whyUnwatched;
      std::fflush(stdout);  // a driver may print through it
      server.send(news);
    }).run();
    return true;
  });
  server.on<MeasureTypes>([](const MeasureTypes& request) {
    ComputeContext compute(allDevices().at(request.configuration.controls.device));
    return measureBufferTypes(compute, request.configuration);
  });
}

}  // namespace ks
