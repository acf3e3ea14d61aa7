#include <algorithm>

#include "base/text.h"
#include "batch/frame_loop.h"
#include "batch/output_guard.h"
#include "check/timing_baseline.h"
#include "cli/check_reports.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "runtime/open_input.h"

namespace ks {
namespace {

constexpr int kWarmUpFrames = 2;
constexpr int kFewestBenchFrames = 5;
constexpr double kBenchMs = 1500;
constexpr int kWindowBenchFrames = 300;
constexpr double kUsualSlack = 0.25;

bool takesSetting(const Scene& scene, const std::string& setting) {
  const std::string name(trim(setting.substr(0, setting.find('='))));
  return findNamed(scene.spec.params, name) ||
         (name.starts_with("view.") && scene.spec.view.settings().contains(name.substr(5)));
}

// One plan for each scene, transport and renderer. A setting goes to the scenes that have it; if none has,
// the first refuses it.
std::vector<RunPlan> planContenders(const Options& options) {
  std::vector<std::pair<Preset, ScenePtr>> inputs;
  for (const std::string& input : options.inputs.empty() ? shippedSceneNames() : options.inputs) {
    const Preset preset = openInput(input);
    inputs.emplace_back(preset, loadScene(preset.scenePath()));
  }
  std::vector<RunPlan> plans;
  for (const auto& input : inputs) {
    Options own = options;
    std::erase_if(own.settings, [&](const std::string& setting) {
      return !takesSetting(*input.second, setting) && std::ranges::any_of(inputs, [&](const auto& other) {
        return takesSetting(*other.second, setting);
      });
    });
    for (const std::string_view transport : split(options.transport, ',')) {
      for (const std::string_view renderer : split(options.renderer, ',')) {
        own.transport = transport;
        own.renderer = renderer;
        RunPlan& plan = plans.emplace_back(makePlan(own, input.first));
        if (!options.samples) plan.samples = 1;
        if (options.frames.empty()) plan.endFrame.reset();
      }
    }
  }
  return plans;
}

RunSummary benchHeadless(RunPlan plan) {
  plan.fitToDevice();
  Player player;
  plan.start(player);
  if (!player.whyNoPicture().empty()) throw DeviceError(player.whyNoPicture());
  RunMeter meter(!plan.trace.empty());
  const auto noteSources = [&](int) { meter.addSources(player.lastFrame()); };
  FrameLoop{.end = kWarmUpFrames, .samples = plan.samples, .after = noteSources}.run(player);
  // Again from the start, so that the frames timed are the frames asked for.
  RunPlan timed = plan;
  ++timed.controls.restarts;
  timed.start(player);

  const Stopwatch elapsed;
  const auto prepare = [&](int frame) {
    if (!plan.endFrame && frame >= kFewestBenchFrames && elapsed.elapsedMs() >= kBenchMs)
      return FrameAction::Stop;
    player.apply(timed.controlsAt(frame));
    return FrameAction::Draw;
  };
  FrameLoop{0, plan.endFrame.value_or(INT_MAX), plan.samples, &meter, prepare}.run(player);
  plan.finish(player, meter);
  return meter.summary(player.configuration());
}

RunSummary benchInWindow(const Options& options, RunPlan plan) {
  plan.endFrame = plan.endFrame.value_or(kWindowBenchFrames);
  plan.controls.sizeOverridesScene = false;
  plan.fit.givenSize = plan.controls.size;
  return openWindow(options, {.plan = plan,
                              .sizeWasGiven = true,
                              .showPanel = !options.noPanel,
                              .showProfiler = options.profiler,
                              .timeout = options.timeout});
}

void printResult(const RunSummary& result, const RunSummary& first) {
  fmt::print("{}  {}x{}  {}  transport {}{}\n", result.scene, result.size.width, result.size.height,
             result.device, result.transport, result.renderer.empty() ? "" : "  renderer " + result.renderer);
  fmt::print("  {:10.3f} ms a frame, over {} frames", result.msPerFrame, result.frames);
  if (result.framesShown > 0) fmt::print(" ({} reached the display)", result.framesShown);
  if (&result != &first && first.msPerFrame > 0)
    fmt::print("; {:.2f}x the time of the first", result.msPerFrame / first.msPerFrame);
  fmt::print("\n");
  for (const Span& span : result.spansPerFrame) {
    fmt::print("  {:10.3f} ms  {}{}\n", span.durationMs, span.name,
               span.hostBytes > 0 ? ", " + formatBytes(span.hostBytes) + " through the host" : "");
  }
  for (const auto& [name, ms] : result.sourceMs)
    fmt::print("  {:10.3f} ms  {}, on the host in the whole run\n", ms, name);
  for (const auto& [name, ms] : result.windowMs)
    fmt::print("  {:10.3f} ms  {}, on the window's thread\n", ms, name);
  for (const auto& [unit, rate] : result.ratesPerSecond) {
    fmt::print("  {:10.3f} {} {} a second\n", rate / (rate < 1e9 ? 1e6 : 1e9),
               rate < 1e9 ? "million" : "billion", unit);
  }
  std::fflush(stdout);
}

std::optional<TimingBaseline> openBaseline(const Options& options) {
  if (!options.record.empty() && !options.against.empty()) reject({}, "give --record or --against, not both");
  if (options.against.empty() && (options.tolerance || !options.junit.empty()))
    reject({}, "--tolerance and --junit are for --against, which gives the verdicts");
  if (!options.against.empty() && !isFile(TimingBaseline::fileIn(options.against)))
    reject({options.against}, "there are no timings here; make them with 'bench --record'");
  if (!options.record.empty()) requireWritable(TimingBaseline::fileIn(ensureFolder(options.record)));
  const std::string& folder = options.record.empty() ? options.against : options.record;
  return folder.empty() ? std::nullopt : std::optional(TimingBaseline(folder));
}

// All that the work depends on, beside the scene and its size.
Settings settingsOfRun(const RunPlan& plan) {
  Settings settings = plan.controls.settings;
  const Settings usual = plan.controls.scene->spec.view.settings();
  for (const auto& [key, text] : plan.controls.view.settings()) {
    if (usual.at(key) != text) settings["view." + key] = text;
  }
  for (const Sweep& sweep : plan.sweeps) settings[sweep.name()] = sweep.text();
  if (plan.samples != 1) settings["--samples"] = std::to_string(plan.samples);
  return settings;
}

}  // namespace

int benchCommand(const Options& options) {
  const std::vector<RunPlan> plans = planContenders(options);
  guardOutputs(options.inputs, plans, options.junit);
  std::optional<TimingBaseline> baseline = openBaseline(options);
  const bool inWindow = options.window || std::ranges::any_of(plans, [](const RunPlan& plan) {
                          return plan.controls.transport == TransportChoice::Shared;
                        });
  JsonOutput json(options.json);
  std::vector<RunSummary> results;
  Json each;
  Suite judged;
  for (const RunPlan& plan : plans) {
    const RunSummary& result =
        results.emplace_back(inWindow ? benchInWindow(options, plan) : benchHeadless(plan));
    each.push_back(toJson(result));
    if (!options.json) printResult(result, results.front());
    if (!options.record.empty()) baseline->record(result, settingsOfRun(plan));
    if (options.against.empty()) continue;
    judged.name = result.device;
    const Verdict& verdict = judged.verdicts.emplace_back(
        baseline->judge(result, settingsOfRun(plan), options.tolerance.value_or(kUsualSlack)));
    addVerdict(each.back(), verdict);
    if (!options.json && verdict.speedRatio)
      fmt::print("  {:10.2f} times as fast as its baseline\n", *verdict.speedRatio);
    std::fflush(stdout);
    for (const Finding& finding : verdict.findings) printDiagnostics({finding.diagnostic});
  }
  if (!options.record.empty()) baseline->save();
  if (!options.junit.empty()) writeFile(options.junit, formatJunit({judged}));
  Json all = each.front();
  all["results"] = each;
  json.print(all);
  return tallyOf({judged}, false).failed > 0 ? kRunFailed : kSuccess;
}

}  // namespace ks
