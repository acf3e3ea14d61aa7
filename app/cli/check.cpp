#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>

#include "base/text.h"
#include "check/baseline.h"
#include "check/device_comparison.h"
#include "check/job_process.h"
#include "cli/check_reports.h"
#include "cli/commands.h"
#include "cli/interop.h"
#include "inputs/open_input.h"
#include "runtime/presets.h"

namespace ks {
namespace {

// One input, opened. It has a scene, or else the reasons why not.
struct Subject {
  std::string name;
  ScenePtr scene;
  CheckOptions options;
  std::vector<Diagnostic> problems;
};

struct CheckPlan {
  std::vector<Subject> subjects;
  std::vector<std::size_t> devices;  // none under --sanitize
  std::optional<double> tolerance;
  std::optional<double> outliers;
};

CheckOptions checkOptionsOf(const Options& options) {
  CheckOptions chosen;
  chosen.seconds = timeoutOption(options, chosen.seconds);
  if (!options.size.empty()) chosen.size = sizeOption(options.size);
  if (!options.seed.empty()) chosen.seed = wholeOption("--seed", options.seed, 0, UINT32_MAX);
  if (!options.frames.empty()) chosen.frames = wholeOption("--frames", options.frames, 0, 100000);
  for (const std::string& setting : options.settings) {
    const auto [name, text] = splitAssignment(setting, "--set NAME=VALUE");
    chosen.settings[name] = text;
  }
  return chosen;
}

Subject openSubject(const std::string& input, const CheckOptions& options) {
  Subject subject{hasSuffix(input, ".cl") ? fs::path(input).stem().string()
                                          : fs::path(input).filename().string()};
  subject.options = options;
  try {
    const Preset preset = openInput(input);
    Controls controls;
    printDiagnostics(applyPreset(preset, controls));
    printDiagnostics(controls.scene->spec.warnings);
    subject.scene = controls.scene;
    subject.options.settings.merge(controls.settings);
    for (const auto& [key, text] : preset.view) subject.options.settings.try_emplace("view." + key, text);
  } catch (const InputError& error) {
    subject.problems = error.diagnostics();
  }
  return subject;
}

std::vector<std::size_t> devicesToCheck(const Options& options) {
  const std::string choice = deviceChoice(options);
  if (lowercase(choice) != "all") return {chooseDevice(allDevices(), choice).index};
  std::vector<std::size_t> all;
  for (const Device& device : allDevices()) all.push_back(device.index);
  return all;
}

CheckPlan planCheck(const Options& options) {
  const bool usesBaselines = !options.record.empty() || !options.against.empty();
  if (options.sanitize && (usesBaselines || !options.device.empty()))
    reject({}, "--sanitize runs on Oclgrind's own device, so it takes no --device, --record or --against");
  if (!options.record.empty() && !options.against.empty()) reject({}, "give --record or --against, not both");
  if (!options.against.empty() && !fs::is_directory(options.against))
    reject({options.against}, "there is no such folder of baselines; make one with --record");
  if (options.sanitize && !isOnPath("oclgrind"))
    throw DeviceError("--sanitize needs Oclgrind, which is not installed; on Debian the package is oclgrind");

  CheckPlan plan;
  if (!options.tolerance.empty()) plan.tolerance = numberOption("--tolerance", options.tolerance, 0, 1e30);
  if (!options.outliers.empty()) plan.outliers = numberOption("--outliers", options.outliers, 0, 1);
  const CheckOptions common = checkOptionsOf(options);
  std::set<std::string> names;
  for (const std::string& input : options.inputs.empty() ? shippedSceneNames() : options.inputs) {
    Subject& subject = plan.subjects.emplace_back(openSubject(input, common));
    if (names.insert(subject.name).second) continue;
    if (usesBaselines)
      reject({input}, "two inputs are named '{}', so they would share one baseline", subject.name);
    subject.name = input;
  }
  if (!options.record.empty()) ensureFolder(options.record);
  if (!options.sanitize) plan.devices = devicesToCheck(options);
  return plan;
}

// A shipped scene that fails is taken to blame the driver, but it may only have been taken beyond its
// tolerances.
void noteUntunedRun(Verdict& verdict, const Subject& subject) {
  const CheckOptions& given = subject.options;
  const bool isOwnRun = given.settings.empty() && !given.size && !given.seed && !given.frames;
  if (isOwnRun || !subject.scene->file().embedded) return;
  const auto inexact = std::ranges::find_if(verdict.findings, [](const Finding& finding) {
    return finding.kind == Finding::Kind::WrongValue || finding.kind == Finding::Kind::DevicesDiffer;
  });
  if (inexact == verdict.findings.end()) return;
  inexact->diagnostic.message += fmt::format(
      ". This may be noise or rounding: the tolerances suit the scene's own cases, which 'check {}' runs",
      subject.scene->name);
}

// One verdict for each suite.
std::vector<Verdict> checkSubject(const Subject& subject, const CheckPlan& plan, const Options& options) {
  std::vector<Verdict> verdicts;
  if (!subject.scene) {
    Verdict unread;
    for (const Diagnostic& problem : subject.problems)
      unread.findings.push_back({Finding::Kind::BadInput, problem});
    verdicts.assign(std::max<std::size_t>(1, plan.devices.size()), unread);
    return verdicts;
  }
  if (options.sanitize) verdicts.push_back(sanitizeScene(subject.scene, subject.options));
  std::optional<Examination> first;
  for (const std::size_t device : plan.devices) {
    Examination seen = examineScene(subject.scene, device, subject.options);
    seen.verdict.scene = subject.name;
    for (Snapshot& snapshot : seen.snapshots) {
      if (plan.tolerance) snapshot.tolerance.amount = plan.tolerance;
      snapshot.tolerance.outliers = plan.outliers.value_or(snapshot.tolerance.outliers);
    }
    const bool ran = seen.verdict.findings.empty() && !seen.runs.empty();
    reachVerdict(seen.verdict, *subject.scene, [&] {
      if (ran && !options.against.empty()) compareWithBaseline(options.against, seen);
      if (ran && !options.record.empty() && !first) recordBaseline(options.record, seen);
      if (ran && first) compareDevices(*first, seen, subject.options);
    });
    noteUntunedRun(seen.verdict, subject);
    verdicts.push_back(seen.verdict);
    if (ran && !first) first = std::move(seen);
  }
  return verdicts;
}

// Drivers compile on one core, so several scenes go at once. Their verdicts still come out in order.
std::vector<Suite> checkSubjects(const Options& options) {
  constexpr unsigned kMostAutomaticJobs = 4;
  const CheckPlan plan = planCheck(options);
  const std::size_t jobs = options.jobs.empty()
                               ? std::clamp(std::thread::hardware_concurrency(), 1U, kMostAutomaticJobs)
                               : wholeOption("--jobs", options.jobs, 1, 256);
  std::vector<std::packaged_task<std::vector<Verdict>()>> tasks;
  std::vector<std::future<std::vector<Verdict>>> outcomes;
  for (const Subject& subject : plan.subjects)
    outcomes.push_back(tasks.emplace_back([&] { return checkSubject(subject, plan, options); }).get_future());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(jobs);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (std::size_t task = next++; task < tasks.size(); task = next++) tasks[task]();
    });
  }

  std::vector<Suite> suites =
      options.sanitize ? std::vector<Suite>{{"Oclgrind"}} : suitesForDevices(plan.devices);
  if (!options.json && suites.size() == 1) fmt::print("Checking on {}\n", suites[0].name);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    std::size_t suite = 0;
    for (Verdict& verdict : outcomes[i].get()) {
      verdict.scene = plan.subjects[i].name;
      verdict.device = suites[suite].name;
      printVerdict(verdict, suites.size() > 1, options.json);
      suites[suite++].verdicts.push_back(std::move(verdict));
    }
  }
  return suites;
}

bool hasBadInput(const std::vector<Suite>& suites) {
  return std::ranges::any_of(suites, [](const Suite& suite) {
    return std::ranges::any_of(suite.verdicts, [](const Verdict& verdict) {
      return std::ranges::count(verdict.findings, Finding::Kind::BadInput, &Finding::kind) > 0;
    });
  });
}

}  // namespace

int checkCommand(const Options& options) {
  for (const std::string& report : {options.junit, options.html}) {
    if (!report.empty()) requireWritable(report);
  }
  JsonOutput json(options.json);
  const std::vector<Suite> suites =
      options.interop ? checkInterop(options, devicesToCheck(options)) : checkSubjects(options);
  const Tally tally = tallyOf(suites);
  if (!options.json) fmt::print("{}\n", tally.text());
  if (!options.junit.empty()) writeFile(options.junit, formatJunit(suites));
  if (!options.html.empty()) writeFile(options.html, checkHtml(suites));
  json.print(checkJson(suites));
  return hasBadInput(suites) ? kBadInput : tally.isSuccess() ? kSuccess : kRunFailed;
}

int examineCommand(const Options& options) {
  serveJob(options.inputs.at(0));
}

}  // namespace ks
