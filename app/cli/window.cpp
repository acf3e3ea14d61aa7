#include <algorithm>

#include "batch/output_guard.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "runtime/open_input.h"
#include "runtime/packed_scene.h"

namespace ks {

RunSummary openWindow(const Options& options, const WindowRequest& request) {
  if (!options.windows.run)
    throw DeviceError("this build has no window (KS_VIEWER=OFF); use 'kernelscope render'");
  return options.windows.run(request);
}

WindowRequest makeWindowRequest(const Options& options, Preset preset) {
  // A picture's frame is where the window starts, not where it closes.
  WindowRequest request{.catchUpFrames = std::exchange(preset.frames, std::nullopt).value_or(0)};
  if (preset.snapshot.empty()) preset.size.reset();
  preset.samples.reset();
  preset.mouse.reset();
  preset.hover.reset();
  preset.dt.reset();
  preset.sweeps.clear();
  request.wantsSummary = options.json;
  request.plan = makePlan(options, preset, &request.warnings);
  guardOutputs(options.inputs, {request.plan});
  if (!request.plan.endFrame) {
    request.animation = std::exchange(request.plan.animation, {});
    const auto isFromPreset = [](const BufferFile& load) { return load.isFromPreset; };
    std::ranges::copy_if(request.plan.loads, std::back_inserter(request.catchUpLoads), isFromPreset);
    std::erase_if(request.plan.loads, isFromPreset);
  }
  request.plan.controls.sizeOverridesScene = false;
  request.sizeWasGiven = !options.size.empty() || preset.size;
  request.plan.fit.framesPerSecond = options.targetFps.value_or(request.plan.endFrame ? 0 : kUsualTargetFps);
  if (request.sizeWasGiven || request.plan.controls.pointer.pixel)
    request.plan.fit.givenSize = request.plan.controls.size;
  request.fullScreen = options.fullScreen || options.tour;
  request.tour = options.tour;
  request.showPanel = !options.noPanel && !options.tour;
  request.showProfiler = options.profiler;
  request.tourSeconds = options.tourSeconds.value_or(request.tourSeconds);
  request.timeout = options.timeout;
  return request;
}

int windowCommand(const Options& options) {
  const std::string input = options.inputs.empty() ? kFirstScene : options.inputs[0];
  const bool mustAsk =
      isPackedScene(input) && !options.trusts && options.frames.empty() && PackedScene(input).holdsCode();
  WindowRequest request = makeWindowRequest(options, openGivenInput(options, mustAsk ? kFirstScene : input));
  request.input = options.inputs.empty() ? "" : input;
  request.asksAboutInput = mustAsk;
  JsonOutput json(options.json);
  json.print(toJson(openWindow(options, request)));
  return kSuccess;
}

}  // namespace ks
