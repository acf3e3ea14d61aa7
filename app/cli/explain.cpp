#include "base/text.h"
#include "batch/output_guard.h"
#include "cli/commands.h"
#include "cli/explain_reports.h"
#include "runtime/open_input.h"
#include "runtime/presets.h"

namespace ks {
namespace {

constexpr double kExplainSeconds = 30;

Shape itemOption(const std::string& text) {
  Shape item;
  for (const std::string_view part : split(text, ','))
    item.push_back(wholeOption("--item", std::string(part), 0, INT32_MAX));
  if (item.empty() || item.size() > 3) reject({}, "--item is X, X,Y or X,Y,Z, not '{}'", excerpt(text));
  return item;
}

int printFindings(const std::vector<Finding>& findings) {
  std::fflush(stdout);
  for (const Finding& finding : findings) printDiagnostics({finding.diagnostic});
  return findings.empty() ? kSuccess : kRunFailed;
}

// The counts need no device, so they do not wait for a sound one.
std::optional<Roofline> rooflineIfAny(const Options& options, const CheckOptions& checking) {
  try {
    return rooflineOf(deviceChoice(options), checking);
  } catch (const std::runtime_error& error) {
    if (!options.device.empty()) throw;
    printDiagnostics({{{}, fmt::format("there is no roofline: {}", error.what()), Severity::Warning}});
    return std::nullopt;
  }
}

}  // namespace

int explainCommand(const Options& options) {
  const ExplainOptions& own = options.explain;
  if (own.step.empty() != own.item.empty()) reject({}, "--step KERNEL and --item X[,Y] go together");
  if (!own.step.empty() && !options.html.empty())
    reject({}, "--step prints text or --json; --html is for the costs");
  const int lanes = own.lanes.value_or(32);
  if (lanes != 32 && lanes != 64) reject({}, "--lanes must be 32 or 64, not {}", lanes);

  CheckOptions checking = checkOptionsOf(options);
  checking.seconds = options.timeout.value_or(kExplainSeconds);
  const Preset preset = openInput(options.inputs.at(0));
  Controls controls;
  printDiagnostics(applyPreset(preset, controls));
  printDiagnostics(controls.scene->spec.warnings);
  checking.settings.merge(withoutSizes(controls.scene->spec, controls.settings));
  for (const auto& [key, text] : preset.view) checking.settings.try_emplace("view." + key, text);
  const TestCase run = planScopeRun(controls.scene, checking);

  OutputGuard guard;
  guard.reads(options.inputs[0]);
  guard.reads(RunPlan{.controls = run.configuration.controls, .loads = loadsOption(options)});
  guard.writes(options.html, OutputKind::Page, "--html");
  JsonOutput json(options.json);

  if (!own.step.empty()) {
    const ItemSteps steps = stepThroughItem(run, own.step, itemOption(own.item), lanes, checking);
    if (!options.json && !steps.item.empty()) fmt::print("{}", stepsText(steps, run.description));
    json.print(stepsJson(steps));
    return printFindings(steps.findings);
  }
  const CostReport report = countCosts(run, lanes, checking);
  const std::optional<Roofline> roofline =
      report.passes.empty() ? std::nullopt : rooflineIfAny(options, checking);
  if (!options.json && (!report.passes.empty() || report.findings.empty()))
    fmt::print("{}", costsText(report, roofline));
  if (!options.html.empty()) writeFile(options.html, costsPage(report, roofline));
  json.print(costsJson(report, roofline));
  return printFindings(report.findings);
}

}  // namespace ks
