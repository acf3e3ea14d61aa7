#include "cli/commands.h"
#include "cli/film.h"
#include "cli/output.h"
#include "inputs/open_input.h"

namespace ks {
namespace {

void renderFrames(const RunPlan& plan, Player& player, Film& film, RunMeter& meter) {
  const int end = *plan.endFrame;
  Progress progress("frame", end);
  for (int frame = 0; frame < end; ++frame) {
    player.apply(plan.controlsAt(frame));
    if (frame < plan.firstFrame) {
      player.skipFrame();
    } else {
      player.renderFrame(plan.samples);
      meter.add(player.lastFrame());
      if (film.wants(frame)) film.add(frame, player.readPicture(), player.presetText());
    }
    progress.step();
  }
  if (end == 0 && film.isSinglePicture()) film.add(0, player.readPicture(), player.presetText());
  film.finish();
}

}  // namespace

int renderCommand(const Options& options) {
  RunPlan plan = makePlan(options, openInput(options.inputs.at(0)));
  plan.endFrame = plan.endFrame.value_or(1);
  const bool asksForNothing = options.output.empty() && !options.json && plan.dumps.empty() &&
                              plan.trace.empty() && plan.screenshot.empty();
  const std::string output =
      asksForNothing ? unusedPath(plan.controls.scene->name + ".png").string() : options.output;
  Film film(output, plan.firstFrame, *plan.endFrame);

  JsonOutput json(options.json);
  Player player;
  RunMeter meter(!plan.trace.empty());
  plan.start(player);
  printDiagnostics(player.warnings());
  renderFrames(plan, player, film, meter);

  plan.writeDumps(player);
  // With no window, the picture is all there is to take a screenshot of.
  if (!plan.screenshot.empty()) writePng(plan.screenshot, player.readPicture(), player.presetText());
  if (!plan.trace.empty()) writeTrace(plan.trace, meter.trace());
  if (asksForNothing) fmt::print("{}\n", output);
  json.print(toJson(meter.summary(player)));
  return kSuccess;
}

}  // namespace ks
