#include <algorithm>
#include <cmath>

#include "batch/film.h"
#include "batch/film_run.h"
#include "batch/poster.h"
#include "batch/zoom_video.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "deep_zoom/location_file.h"
#include "runtime/device_fit.h"
#include "runtime/open_input.h"
#include "runtime/packed_scene.h"
#include "runtime/snapshot.h"
#include "runtime/source_loader.h"

namespace ks {
namespace {

void planZoomVideo(const Options& options, RunPlan& plan) {
  const int usualLength = usualZoomLength(plan);
  if (plan.changesSettings())
    reject({}, "--zoom-video reuses its pictures, so it cannot sweep a setting or follow keys");
  if (options.tileRows || !plan.loads.empty() || plan.resumes || plan.readsLastFrame())
    reject({}, "--zoom-video cannot go with --tile-rows, --load, --dump, --screenshot or a snapshot");
  if (options.frames.find(':') != std::string::npos && !options.length)
    reject({}, "part of a zoom video needs the whole film's length; give --length N to every part");

  if (options.frames.empty() && !options.length) {
    plan.filmLength = usualLength;
    plan.endFrame = plan.filmLength;
  }
  if (plan.filmLength < 2) reject({}, "a zoom video needs at least two frames");
  if (*plan.endFrame > plan.filmLength)
    reject({}, "--frames {} runs past the film's --length of {}", options.frames, plan.filmLength);
}

// Draws nothing, but asks the scene's sources, which choose the iteration limit where it is not set.
void saveLocation(const Options& options, const RunPlan& plan) {
  if (options.zoomVideo || !options.frames.empty() || options.length || options.tileRows ||
      plan.readsLastFrame() || !plan.trace.empty()) {
    reject({options.output},
           "a location is one view and draws nothing, so leave out the options for films, tiles and dumps");
  }
  const Controls& controls = plan.controls;
  const Configuration configuration =
      SourceLoader().configure(controls, traitsOf(allDevices().at(controls.device)));
  writeLocation(options.output, controls.view, configuration.parameters, configuration.canvas);
  JsonOutput(options.json)
      .print({{"scene", controls.scene->name}, {"frames", 0}, {"location", options.output}});
}

void savePackedScene(const Options& options, const Preset& opened, const RunPlan& plan) {
  const Controls& controls = plan.controls;
  Preset preset = plan.withHistory({.title = opened.title,
                                    .parameters = controls.settings,
                                    .view = controls.view.settings(),
                                    .seed = controls.seed},
                                   {});
  preset.animation = plan.animation;
  if (plan.resumes) preset.snapshot = plan.resumes->path.string();
  preset.frames = options.frames.empty() ? opened.frames : plan.endFrame;
  preset.dt = options.dt ? options.dt : opened.dt;
  (controls.pointer.buttons != 0 ? preset.mouse : preset.hover) = controls.pointer.pixel;
  if (controls.sizeOverridesScene) preset.size = controls.size;
  if (plan.samples > 0) preset.samples = plan.samples;
  packScene(options.output, *controls.scene, preset);
  JsonOutput(options.json)
      .print({{"scene", controls.scene->name}, {"frames", 0}, {"packed", options.output}});
}

Preset presetToRender(const Options& options) {
  Preset preset = openGivenInput(options, options.inputs.at(0));
  if (hasSuffix(options.output, ".gif") && !preset.dt) preset.dt = 1 / kFastestGif;
  return preset;
}

// A film is as long as what is left of its animation, unless the options say.
Options withLengthOf(const Preset& preset, Options options) {
  const double seconds = preset.animation.seconds;
  const double dt = options.dt.value_or(preset.dt.value_or(kFixedDt));
  if (seconds == 0 || dt == 0 || options.length || !Film::takesFrames(options.output)) return options;
  const double done =
      preset.snapshot.empty() ? 0 : readSnapshotClock(preset.resolve(preset.snapshot)).framesRun;
  if (options.frames.empty() || options.frames.find(':') != std::string::npos)
    options.length = static_cast<int>(std::clamp(std::round(seconds / dt) - done, 1.0, 1e9));
  return options;
}

bool asksForTheSamePicture(const Options& options) {
  return options.settings.empty() && options.size.empty() && !options.samples && options.frames.empty() &&
         !options.length && !options.tileRows && options.loads.empty() && options.dumps.empty() &&
         options.screenshot.empty() && options.saveState.empty();
}

std::string outputFor(const Options& options, const RunPlan& plan) {
  const bool asksForSomething =
      !options.output.empty() || options.json || plan.readsLastFrame() || !plan.trace.empty();
  if (asksForSomething) return options.output;
  return unusedPath(plan.controls.scene->name + (options.zoomVideo ? ".mp4" : ".png")).string();
}

}  // namespace

int renderCommand(const Options& options) {
  const Preset preset = presetToRender(options);
  RunPlan plan = makePlan(withLengthOf(preset, options), preset);
  plan.endFrame = plan.endFrame.value_or(1);
  OutputGuard guard;
  guard.reads(options.inputs.at(0));
  guard.reads(plan);
  if (isLocationFile(options.output)) {
    guard.writes(options.output, OutputKind::Location, "-o");
    saveLocation(options, plan);
    return kSuccess;
  }
  if (isPackedScene(options.output)) {
    guard.writes(options.output, OutputKind::PackedScene, "-o");
    savePackedScene(options, preset, plan);
    return kSuccess;
  }
  if (options.zoomVideo) planZoomVideo(options, plan);
  if (!plan.sweeps.empty() && *plan.endFrame > plan.filmLength)
    reject({}, "--frames {} runs past the film's --length of {}", options.frames, plan.filmLength);
  const std::string output = outputFor(options, plan);
  guard.writes(plan);
  Film film(output, plan, guard);
  if (options.zoomVideo && !film.hasFrames())
    reject({output}, "--zoom-video writes to -o FILE.mp4, .webm or .gif, or -o frame%05d.png");

  JsonOutput json(options.json);
  plan.fitToDevice();
  Player player;
  RunMeter meter(!plan.trace.empty());
  if (options.zoomVideo) {
    renderZoomVideo(plan, film, player, meter);
  } else if (preset.zoom && film.isSinglePicture() && asksForTheSamePicture(options)) {
    renderZoomFrame(plan, preset, film, player, meter);
  } else if (const auto rows = planPoster(options.tileRows, plan, film.isSinglePicture(), player)) {
    printDiagnostics(player.warnings());
    renderPoster(plan, *rows, output, player, meter);
  } else {
    plan.start(player);
    printDiagnostics(player.warnings());
    renderFilm(plan, player, film, meter);
  }

  plan.finish(player, meter);
  if (output != options.output) fmt::print("{}\n", output);
  json.print(toJson(meter.summary(player.configuration())));
  return kSuccess;
}

}  // namespace ks
