#include "check/job_process.h"

#include <cstring>

#include "base/text.h"
#include "check/examiner.h"
#include "check/memory_file.h"
#include "check/parcel.h"
#include "runtime/kernel_watchdog.h"

// The two processes share two files. One holds the job, and in the end its result. In the other the child
// keeps one line up to date, "STEPS TAKE KERNEL", from which the parent tells where it died or stalled.

namespace ks {
namespace {

struct CheckStopped {};

struct Whereabouts {
  std::int64_t steps = 0;
  std::size_t take = 0;
  std::string kernel;  // empty while compiling

  std::string text() const { return fmt::format("{} {} {}", steps, take, kernel); }
  static Whereabouts parse(std::string_view text) {
    const auto words = split(text, ' ');
    if (words.size() < 3) return {};
    return {0, static_cast<std::size_t>(parseInteger(words[1]).value_or(0)), std::string(words[2])};
  }
};

Finding findingAt(Finding::Kind kind, const Job& job, const std::string& kernel, std::string message) {
  Finding finding{kind};
  finding.diagnostic = {
      kernel.empty() ? Location{job.scene->file().path} : job.scene->source.locate(kernel, kernel),
      std::move(message)};
  return finding;
}

Finding crashFinding(const Job& job, const std::string& kernel, const std::string& how) {
  if (kernel.empty())
    return findingAt(Finding::Kind::Crash, job, "",
                     fmt::format("the driver crashed before any kernel ran ({})", how));
  return findingAt(Finding::Kind::Crash, job, kernel,
                   fmt::format("'{}' crashed ({}). Look for an index far outside a buffer", kernel, how));
}

// What a GPU's driver says when a kernel touches memory that is not there.
bool tellsOfCrash(const cl::Error& error) {
  return error.err() == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST || error.err() == -9999 ||
         (error.err() == CL_OUT_OF_RESOURCES && std::string_view(error.what()) == "clWaitForEvents");
}

class JobServer {
 public:
  JobServer(const std::string& parcelPath, const std::string& whereaboutsPath)
      : parcel_(parcelPath), whereaboutsFile_(whereaboutsPath), job_(unpackJob(parcel_.read())) {
    parcel_.replace("");
  }

  [[noreturn]] void serve() {
    KernelWatchdog watchdog(job_.seconds, [this] {
      fail(
          Finding::Kind::Timeout,
          fmt::format("'{}' did not finish in {:g} s, so it was stopped. Look for a loop that never ends, or "
                      "raise --timeout",
                      now_.kernel, job_.seconds));
    });
    Examiner examiner(job_, result_,
                      {.compiled = [&](ComputeContext& compute) { watchdog.watch(compute); },
                       .frameBegins =
                           [&] {
                             watchdog.rewind();
                             report("");
                           },
                       .passBegins = [this](const std::string& kernel) { report(kernel); }});
    try {
      examiner.run();
    } catch (const InputError& error) {
      for (const Diagnostic& problem : error.diagnostics())
        result_.findings.push_back({Finding::Kind::Compile, problem});
    } catch (const cl::Error& error) {
      if (!tellsOfCrash(error)) fail(Finding::Kind::Driver, "the driver failed: " + describe(error));
      result_.findings.push_back(crashFinding(job_, now_.kernel, describe(error)));
    } catch (const std::exception& error) {
      fail(Finding::Kind::Driver, describe(error));
    }
    finish();
  }

 private:
  void report(const std::string& kernel) {
    // Timing comes last, and a crash there must not take the verdict with it.
    if (now_.take != result_.failedTake && job_.takes[result_.failedTake].purpose == Take::Purpose::Time)
      parcel_.replace(pack(result_));
    now_ = {now_.steps + 1, result_.failedTake, kernel};
    whereaboutsFile_.replace(now_.text());
  }

  [[noreturn]] void fail(Finding::Kind kind, std::string message) {
    result_.findings.push_back(findingAt(kind, job_, now_.kernel, std::move(message)));
    finish();
  }

  // At once: a kernel may still be running, and nothing can wait for it.
  [[noreturn]] void finish() {
    parcel_.replace(pack(result_));
    whereaboutsFile_.replace("done");
    std::_Exit(0);
  }

  MemoryFile parcel_;
  MemoryFile whereaboutsFile_;
  Job job_;
  JobResult result_;
  Whereabouts now_;
};

}  // namespace

void reachVerdict(Verdict& verdict, const Scene& scene, const std::function<void()>& work) {
  const Stopwatch stopwatch;
  try {
    work();
  } catch (const CheckStopped&) {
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

JobResult runJob(const Job& job, const CheckOptions& options, std::vector<std::string> launcher) {
  // Compiling has no limit of its own, but a driver that is silent for this long is taken to hang.
  const double longestSilence = std::max(15.0, 24 * job.seconds);
  const MemoryFile parcel;
  const MemoryFile whereabouts;
  parcel.replace(pack(job));
  launcher.insert(launcher.end(), {options.program, "examine", parcel.path() + "," + whereabouts.path()});
  // PoCL then compiles each kernel once, not once for each size of work-group.
  std::vector<std::string> environment;
  if (job.compilesQuickly) environment.emplace_back("POCL_WORK_GROUP_SPECIALIZATION=0");
  Process child(launcher, environment);

  std::string heard;
  Stopwatch silence;
  std::optional<ProcessEnd> end;
  while (!end && heard != "done" && silence.elapsedMs() < 1000 * longestSilence) {
    if (options.stop.stop_requested()) throw CheckStopped();
    end = child.waitFor(0.01);
    if (std::string now = whereabouts.read(); now != heard) {
      heard = std::move(now);
      silence = {};
    }
  }
  if (auto result = heard == "done" ? unpackResult(parcel.read()) : std::nullopt) return std::move(*result);

  const Whereabouts last = Whereabouts::parse(heard);
  JobResult result = (last.take > 0 ? unpackResult(parcel.read()) : std::nullopt).value_or(JobResult{});
  result.failedTake = last.take;
  if (end) {
    const std::string errors = child.errors();
    const std::string how =
        end->signal != 0 ? strsignal(end->signal) : excerpt(split(trim(errors), '\n').back());
    result.findings.push_back(crashFinding(job, last.kernel, how));
  } else {
    result.findings.push_back(findingAt(
        Finding::Kind::Timeout, job, last.kernel,
        fmt::format("the driver hung: it did not answer for {:g} s, so it was stopped", longestSilence)));
  }
  return result;
}

void serveJob(const std::string& files) {
  becomeExpendable();
  if (!std::freopen("/dev/null", "w", stdout)) std::_Exit(1);  // kernels' printf
  const auto paths = split(files, ',');
  JobServer(std::string(paths.front()), std::string(paths.back())).serve();
}

}  // namespace ks
