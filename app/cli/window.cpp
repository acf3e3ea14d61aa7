#include "cli/commands.h"
#include "cli/output.h"
#include "inputs/open_input.h"

namespace ks {

RunSummary openWindow(const Options& options, const WindowRequest& request) {
  if (!options.windows.run)
    throw DeviceError("this build has no window (KS_VIEWER=OFF); use 'kernelscope render'");
  return options.windows.run(request);
}

WindowRequest makeWindowRequest(const Options& options, Preset preset) {
  // A picture's frame is where the window starts, not where it closes.
  WindowRequest request{.catchUpFrames = std::exchange(preset.frames, std::nullopt).value_or(0)};
  preset.size.reset();
  preset.samples.reset();
  preset.mouse.reset();
  preset.hover.reset();
  preset.dt.reset();
  request.wantsSummary = options.json;
  request.plan = makePlan(options, preset, &request.warnings);
  request.plan.controls.sizeOverridesScene = false;
  request.sizeWasGiven = !options.size.empty();
  request.fullScreen = options.fullScreen || options.tour;
  request.tour = options.tour;
  request.showPanel = !options.noPanel && !options.tour;
  request.showProfiler = options.profiler;
  if (!options.tourSeconds.empty())
    request.tourSeconds = numberOption("--tour-seconds", options.tourSeconds, 0.1, 86400);
  request.trialSeconds = timeoutOption(options, request.trialSeconds);
  return request;
}

int windowCommand(const Options& options) {
  const WindowRequest request =
      makeWindowRequest(options, openInput(options.inputs.empty() ? kFirstScene : options.inputs[0]));
  JsonOutput json(options.json);
  json.print(toJson(openWindow(options, request)));
  return kSuccess;
}

}  // namespace ks
