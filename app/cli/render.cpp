#include "cli/commands.h"
#include "cli/film.h"
#include "cli/output.h"
#include "cli/poster.h"
#include "cli/zoom_video.h"
#include "inputs/deep/location.h"
#include "inputs/open_input.h"
#include "runtime/presets.h"

namespace ks {
namespace {

// Buffers that are loaded or dumped are no part of a frame's preset, so with either nothing is taken on
// trust.
bool keepsEarlierFrame(const RunPlan& plan, const Player& player, Film& film, int frame) {
  if (!film.hasFrames() || !plan.loads.empty()) return false;
  if (frame + 1 == *plan.endFrame && (!plan.dumps.empty() || !plan.screenshot.empty())) return false;
  const Configuration& configuration = player.configuration();
  const int samples = player.samplesOfFrame(plan.samples);
  const Preset preset =
      presetOfPicture(configuration, static_cast<int>(player.framesRun()) + 1, samples, plan.dt);
  return film.keeps(frame, formatPreset(preset), configuration);
}

void renderFrames(const RunPlan& plan, Player& player, Film& film, RunMeter& meter) {
  const int end = *plan.endFrame;
  Progress progress("frame", end);
  // What a moving scene shows depends on the frames before it, so its frames are kept only up to the first
  // gap.
  bool mayKeep = true;
  for (int frame = 0; frame < end; ++frame) {
    player.apply(plan.controlsAt(frame));
    if (frame < plan.firstFrame || (mayKeep && keepsEarlierFrame(plan, player, film, frame))) {
      player.skipFrame();
    } else {
      mayKeep = !player.usage().moves;
      player.renderFrame(plan.samples);
      meter.add(player.lastFrame());
      if (film.wants(frame)) film.add(frame, player.readPicture(), player.presetText());
    }
    progress.step();
  }
  if (end == 0 && film.isSinglePicture()) film.add(0, player.readPicture(), player.presetText());
  film.finish();
}

// Draws nothing, but asks the scene's sources, which choose the iteration limit where it is not set.
void saveLocation(const Options& options, const RunPlan& plan) {
  if (options.zoomVideo || !options.frames.empty() || !options.length.empty() || !options.tileRows.empty() ||
      !plan.dumps.empty() || !plan.screenshot.empty() || !plan.trace.empty()) {
    reject({options.output},
           "a location is one view and draws nothing, so leave out the options for films, tiles and dumps");
  }
  const Controls& controls = plan.controls;
  const bool onCpu = allDevices().at(controls.device).isCpu();
  const Configuration configuration = SourceLoader().configure(controls, onCpu);
  writeLocation(options.output, controls.view, configuration.parameters, configuration.canvas);
  JsonOutput(options.json)
      .print({{"scene", controls.scene->name}, {"frames", 0}, {"location", options.output}});
}

std::string outputFor(const Options& options, const RunPlan& plan) {
  const bool asksForSomething = !options.output.empty() || options.json || !plan.dumps.empty() ||
                                !plan.trace.empty() || !plan.screenshot.empty();
  if (asksForSomething) return options.output;
  return unusedPath(plan.controls.scene->name + (options.zoomVideo ? ".mp4" : ".png")).string();
}

}  // namespace

int renderCommand(const Options& options) {
  RunPlan plan = makePlan(options, openInput(options.inputs.at(0)));
  plan.endFrame = plan.endFrame.value_or(1);
  if (isLocationFile(options.output)) {
    saveLocation(options, plan);
    return kSuccess;
  }
  if (options.zoomVideo) planZoomVideo(options, plan);
  if (!plan.sweeps.empty() && *plan.endFrame > plan.filmLength)
    reject({}, "--frames {} runs past the film's --length of {}", options.frames, plan.filmLength);
  const std::string output = outputFor(options, plan);
  Film film(output, plan.firstFrame, *plan.endFrame);
  if (options.zoomVideo && !film.hasFrames())
    reject({output}, "--zoom-video writes to -o FILE.mp4 or -o frame%05d.png");
  if (!plan.trace.empty()) requireWritable(plan.trace);

  JsonOutput json(options.json);
  Player player;
  RunMeter meter(!plan.trace.empty());
  if (options.zoomVideo) {
    renderZoomVideo(plan, film, player, meter);
  } else if (const auto rows = planPoster(options, plan, film.isSinglePicture(), player)) {
    printDiagnostics(player.warnings());
    renderPoster(plan, *rows, output, player, meter);
  } else {
    plan.start(player);
    printDiagnostics(player.warnings());
    renderFrames(plan, player, film, meter);
  }

  plan.writeDumps(player);
  // With no window, the picture is all there is to take a screenshot of.
  if (!plan.screenshot.empty()) writePng(plan.screenshot, player.readPicture(), player.presetText());
  if (!plan.trace.empty()) writeTrace(plan.trace, meter.trace());
  if (output != options.output) fmt::print("{}\n", output);
  json.print(toJson(meter.summary(player)));
  return kSuccess;
}

}  // namespace ks
