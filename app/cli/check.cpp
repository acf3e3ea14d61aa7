#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>

#include "base/task.h"
#include "base/text.h"
#include "batch/output_guard.h"
#include "check/baseline.h"
#include "check/device_comparison.h"
#include "check/job.h"
#include "check/oclgrind/installation.h"
#include "cli/check_reports.h"
#include "cli/commands.h"
#include "interop/sharing_test.h"
#include "platform/paths.h"
#include "runtime/open_input.h"
#include "runtime/presets.h"
#include "runtime/snapshot.h"
#include "runtime/source_loader.h"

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

void requireSoundSnapshot(const std::string& path, const Preset& preset, Controls controls) {
  controls.size = preset.size.value_or(controls.size);
  controls.sizeOverridesScene = true;
  readSnapshot(path, SourceLoader().configure(controls, {}), {});
  printDiagnostics(
      {{{path}, "a check takes this snapshot's settings, but starts from the setup", Severity::Warning}});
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
    if (hasSuffix(input, ".npz")) requireSoundSnapshot(input, preset, controls);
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

void guardBaselines(const Options& options, const std::vector<Subject>& subjects) {
  OutputGuard guard;
  for (const std::string& input : options.inputs) guard.reads(input);
  for (const Subject& subject : subjects) {
    for (const auto& setting : subject.options.settings) guard.reads(setting.second);
    for (const auto& load : subject.options.loads) guard.reads(load.second);
  }
  for (const Subject& subject : subjects) {
    for (const fs::path& file : baselineFilesOf(options.record, subject.name))
      guard.replaces(file, "--record");
  }
}

CheckPlan planCheck(const Options& options) {
  const bool usesBaselines = !options.record.empty() || !options.against.empty();
  if (options.sanitize && (usesBaselines || !options.device.empty()))
    reject({}, "--sanitize runs on Oclgrind's own device, so it takes no --device, --record or --against");
  if (!options.record.empty() && !options.against.empty()) reject({}, "give --record or --against, not both");
  if (!options.against.empty() && !fs::is_directory(options.against))
    reject({options.against}, "there is no such folder of baselines; make one with --record");
  if (options.sanitize && !workerOnOclgrind())
    throw DeviceError(fmt::format("--sanitize needs {}", kOclgrindIsMissing));

  CheckPlan plan;
  plan.tolerance = options.tolerance;
  plan.outliers = options.outliers;
  const CheckOptions common = checkOptionsOf(options);
  std::set<std::string> names;
  for (const std::string& input : options.inputs.empty() ? shippedSceneNames() : options.inputs) {
    Subject& subject = plan.subjects.emplace_back(openSubject(input, common));
    if (names.insert(subject.name).second) continue;
    if (usesBaselines)
      reject({input}, "two inputs are named '{}', so they would share one baseline", subject.name);
    subject.name = input;
  }
  if (!options.record.empty()) {
    guardBaselines(options, plan.subjects);
    ensureFolder(options.record);
  }
  if (!options.sanitize) plan.devices = devicesToCheck(options);
  return plan;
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
  std::optional<CheckResult> first;
  for (const std::size_t device : plan.devices) {
    CheckResult seen = runSceneCheck(subject.scene, device, subject.options);
    seen.verdict.scene = subject.name;
    for (CheckedBuffer& checked : seen.checkedBuffers) {
      if (plan.tolerance) checked.tolerance.amount = plan.tolerance;
      checked.tolerance.outliers = plan.outliers.value_or(checked.tolerance.outliers);
    }
    const bool ran = seen.verdict.findings.empty() && !seen.runs.empty();
    reachVerdict(seen.verdict, *subject.scene, [&] {
      if (ran && !options.against.empty()) compareWithBaseline(options.against, seen);
      if (ran && !options.record.empty() && !first) recordBaseline(options.record, seen);
      if (ran && first) compareDevices(*first, seen, subject.options);
    });
    verdicts.push_back(seen.verdict);
    if (ran && !first) first = std::move(seen);
  }
  return verdicts;
}

// Drivers compile on one core, so several scenes go at once. Their verdicts still come out in order.
std::vector<Suite> checkSubjects(const Options& options) {
  constexpr unsigned kMostAutomaticJobs = 4;
  const CheckPlan plan = planCheck(options);
  const std::size_t jobs =
      options.jobs.value_or(std::clamp(std::thread::hardware_concurrency(), 1U, kMostAutomaticJobs));
  std::vector<std::packaged_task<std::vector<Verdict>()>> tasks;
  std::vector<std::future<std::vector<Verdict>>> outcomes;
  for (const Subject& subject : plan.subjects)
    outcomes.push_back(tasks.emplace_back([&] { return checkSubject(subject, plan, options); }).get_future());
  const std::jthread checking([&] { parallelFor(tasks.size(), jobs, [&](std::size_t i) { tasks[i](); }); });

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

// Unless JSON is wanted, it also prints the report.
std::vector<Suite> checkInterop(const Options& options, const std::vector<std::size_t>& devices) {
  const bool namesScenes = !options.inputs.empty() || !options.settings.empty() || !options.loads.empty() ||
                           options.sanitize || options.seed || options.tolerance || options.outliers ||
                           !(options.size + options.frames + options.record + options.against).empty();
  if (namesScenes)
    reject({},
           "--interop tests the driver and runs no scene, so it takes only --device, --timeout, --json, "
           "--junit and --html");
  const double seconds = options.timeout.value_or(kLongestCallSeconds);
  if (!options.windows.probeSharing)
    throw DeviceError("this build has no OpenGL to share with (KS_VIEWER=OFF)");
  std::vector<Suite> suites = suitesForDevices(devices);
  for (std::size_t i = 0; i < devices.size(); ++i) {
    suites[i].verdicts = testSharing(allDevices().at(devices[i]), seconds);
    if (!options.json) fmt::print("{}\n", printable(interopReport(suites[i])));
    std::fflush(stdout);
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
  OutputGuard guard;
  for (const std::string& input : options.inputs) guard.reads(input);
  guard.writes(options.junit, OutputKind::Junit, "--junit");
  guard.writes(options.html, OutputKind::Page, "--html");
  JsonOutput json(options.json);
  const std::vector<Suite> suites =
      options.interop ? checkInterop(options, devicesToCheck(options)) : checkSubjects(options);
  const Tally tally = tallyOf(suites, !options.inputs.empty());
  if (!options.json) fmt::print("{}\n", tally.text());
  if (!options.junit.empty()) writeFile(options.junit, formatJunit(suites));
  if (!options.html.empty()) writeFile(options.html, checkHtml(suites, tally));
  json.print(checkJson(suites, tally));
  if (hasBadInput(suites)) return kBadInput;
  if (tally.failed == 0 && !tally.unchecked.empty()) return kNoDevice;
  return tally.isSuccess() ? kSuccess : kRunFailed;
}

}  // namespace ks
