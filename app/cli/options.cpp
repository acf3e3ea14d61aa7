#include "cli/options.h"

#include <algorithm>
#include <climits>
#include <cmath>

#include "base/digest.h"
#include "base/text.h"
#include "batch/animation.h"
#include "cli/output.h"
#include "cli/redraw.h"
#include "formats/png_writer.h"
#include "platform/system.h"
#include "runtime/packed_scene.h"
#include "runtime/presets.h"

namespace ks {
namespace {

std::vector<BufferFile> parseBufferFiles(const std::vector<std::string>& texts, std::string_view usage) {
  std::vector<BufferFile> files;
  for (const std::string& text : texts) {
    const auto [buffer, path] = splitAssignment(text, usage);
    if (path.empty()) reject({}, "expected {}, not '{}'", usage, excerpt(text));
    files.push_back({buffer, path});
  }
  return files;
}

std::int64_t choiceOption(const std::string& name, const std::string& text,
                          const std::vector<std::string>& choices) {
  return text.empty()
             ? 0
             : ParamSpec{.name = name, .type = ParamType::Choice, .choices = choices}.parse(text).integer();
}

void planFrames(const Options& options, RunPlan& plan) {
  if (!options.frames.empty()) {
    const auto parts = split(options.frames, ':');
    plan.endFrame = wholeOption("--frames", std::string(parts.back()), 0, INT_MAX);
    if (parts.size() > 1) plan.firstFrame = wholeOption("--frames", std::string(parts.front()), 0, INT_MAX);
    if (parts.size() > 2 || (parts.size() == 2 && plan.firstFrame >= *plan.endFrame)) {
      reject({}, "--frames must be N, or A:B with A below B, not '{}'", excerpt(options.frames));
    }
  }
  if (options.length) {
    plan.filmLength = *options.length;
    if (options.frames.empty()) plan.endFrame = plan.filmLength;
    return;
  }
  plan.filmLength = plan.endFrame.value_or(1);
  if (!plan.sweeps.empty() && plan.firstFrame > 0)
    reject({}, "a sweep over part of a film needs the whole film's length; give --length N to every part");
  if (!plan.sweeps.empty() && plan.filmLength < 2)
    reject({}, "a sweep needs a film to move across; add --frames N");
}

void planPicture(const Options& options, const Preset& preset, RunPlan& plan) {
  Controls& controls = plan.controls;
  const std::optional<Size> size = options.size.empty() ? preset.size : sizeOption(options.size);
  controls.size = size.value_or(controls.size);
  controls.sizeOverridesScene = size.has_value();
  if (controls.size.pixels() > kMostPixelsWritten)
    reject({}, "a picture of {}x{} is past the limit of 16 gigapixels", size->width, size->height);
  plan.samples = options.samples.value_or(preset.samples.value_or(0));
  controls.seed = options.seed.value_or(controls.seed);
  plan.dt = options.dt.value_or(preset.dt.value_or(kFixedDt));

  const auto pixelCenter = [](const char* name, const std::string& text) {
    const Value pixel = ParamSpec{.name = name, .type = ParamType::Float2}.parse(text);
    return glm::dvec2(pixel.numbers[0], pixel.numbers[1]) + 0.5;
  };
  controls.pointer = preset.mouse ? Pointer{preset.mouse, 1} : Pointer{preset.hover, 0};
  if (!options.hover.empty()) controls.pointer = {pixelCenter("--hover", options.hover), 0};
  if (!options.mouse.empty()) controls.pointer = {pixelCenter("--mouse", options.mouse), 1};
}

}  // namespace

std::string deviceChoice(const Options& options) {
  return options.device.empty() ? environmentVariable("KS_DEVICE") : options.device;
}

Size sizeOption(const std::string& text) {
  const std::string lower = lowercase(text);
  const auto parts = split(lower, 'x');
  const auto width = parseInteger(parts.front());
  const auto height = parseInteger(parts.back());
  if (parts.size() != 2 || !width || !height || *width < 1 || *height < 1) {
    reject({}, "--size must be WIDTHxHEIGHT, each at least 1, as in 1280x720, not '{}'", excerpt(text));
  }
  if (*width > INT_MAX || *height > INT_MAX)
    reject({}, "--size {} is past the limit of 16 gigapixels, and {} a side", excerpt(text), INT_MAX);
  return {static_cast<int>(*width), static_cast<int>(*height)};
}

double timeoutForSize(const Options& options, double usual) {
  constexpr double kSmallPixels = 320 * 180;
  const double pixels = options.size.empty() ? 0 : sizeOption(options.size).pixels();
  return options.timeout.value_or(usual * std::max(1.0, std::floor(pixels / kSmallPixels)));
}

CheckOptions checkOptionsOf(const Options& options) {
  CheckOptions chosen;
  chosen.seconds = timeoutForSize(options, chosen.seconds);
  if (!options.size.empty()) chosen.size = sizeOption(options.size);
  if (options.seed) chosen.seed = *options.seed;
  if (!options.frames.empty()) chosen.frames = wholeOption("--frames", options.frames, 0, 100000);
  for (const BufferFile& load : loadsOption(options)) chosen.loads[load.buffer] = load.path;
  for (const std::string& setting : options.settings) {
    const auto [name, text] = splitAssignment(setting, "--set NAME=VALUE");
    chosen.settings[name] = text;
  }
  return chosen;
}

std::vector<BufferFile> loadsOption(const Options& options) {
  return parseBufferFiles(options.loads, "--load BUFFER=FILE.npy");
}

std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view usage) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) reject({}, "expected {}, not '{}'", usage, excerpt(text));
  return {std::string(trim(text.substr(0, equals))), text.substr(equals + 1)};
}

std::int64_t wholeOption(const std::string& name, const std::string& text, double low, double high) {
  return ParamSpec{.name = name, .type = ParamType::Int, .range = Range{low, high}}.parse(text).integer();
}

double numberOption(const std::string& name, const std::string& text, double low, double high) {
  ParamSpec{.name = name, .type = ParamType::Float, .range = Range{low, high}}.parse(text);
  return parseNumber(text).value();  // to all its digits, not a float's
}

Preset openGivenInput(const Options& options, const std::string& input) {
  return options.trusts && isPackedScene(input) ? PackedScene(input).unpack() : openInput(input);
}

RunPlan makePlan(const Options& options, const Preset& preset, std::vector<Diagnostic>* warnings) {
  RunPlan plan{.endFrame = preset.frames,
               .saveState = options.saveState,
               .screenshot = options.screenshot,
               .trace = options.trace};
  if (!options.saveState.empty() && !hasSuffix(options.saveState, ".npz"))
    reject({options.saveState}, "the name of a snapshot must end in .npz");
  Controls& controls = plan.controls;
  const std::vector<Diagnostic> found = applyPreset(preset, controls);
  printDiagnostics(found);
  if (warnings) *warnings = found;
  checkAnimation(preset.animation, controls, preset.file);
  plan.animation = preset.animation;

  for (const std::string& setting : options.settings) {
    const auto [name, text] = splitAssignment(setting, "--set NAME=VALUE");
    plan.animation.tracks.erase(name);
    if (const auto sweep = Sweep::parse(controls, name, text))
      plan.sweeps.push_back(*sweep);
    else
      controls.set(name, text);
  }
  planPicture(options, preset, plan);
  planFrames(options, plan);
  plan.loads = loadsOption(options);
  plan.dumps = parseBufferFiles(options.dumps, "--dump BUFFER=FILE.npy");
  controls.transport =
      static_cast<TransportChoice>(choiceOption("--transport", options.transport, kTransportChoiceNames));
  controls.renderer = static_cast<Renderer>(choiceOption("--renderer", options.renderer, kRendererNames));

  for (BufferFile& load : plan.loads) load.digest = digestOfFile(load.path);
  addHistory(options, preset, plan);
  if (const std::vector<Diagnostic> changes = changedInputs(options, preset, plan); !changes.empty()) {
    if (!warnings) refuseChangedInputs(changes, options, plan);
    warnings->insert(warnings->end(), changes.begin(), changes.end());
  }

  plan.fit = {options.targetFps.value_or(0), !plan.loads.empty() || plan.resumes};
  controls.device = chooseDevice(allDevices(), deviceChoice(options)).index;
  return plan;
}

}  // namespace ks
