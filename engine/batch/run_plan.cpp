#include "batch/run_plan.h"

#include <kernelscope/npy.h>

#include "base/digest.h"
#include "batch/animation.h"
#include "platform/files.h"
#include "runtime/snapshot.h"

namespace ks {

std::vector<BufferFile> loadsOf(const Preset& preset) {
  std::vector<BufferFile> loads;
  for (const auto& [buffer, name] : preset.loads) {
    const std::string path = preset.resolve(name);
    loads.push_back({buffer, path, digestOfFile(path), true});
  }
  return loads;
}

void loadBuffers(Player& player, const std::vector<BufferFile>& loads) {
  for (const BufferFile& load : loads) {
    const BufferLayout& layout = player.layoutOf(load.buffer);
    player.writeBuffer(load.buffer, readNpyAs(load.path, layout.type, layout.shape));
  }
}

Resumption resumptionFrom(const fs::path& snapshot) {
  return {snapshot, digestOfFile(snapshot), static_cast<int>(readSnapshotClock(snapshot).framesRun)};
}

void RunPlan::fitToDevice() {
  if (fit.framesPerSecond > 0 && !fit.loadsBuffers)
    controls.fit = measureFit(controlsAt(0), fit.framesPerSecond, samples);
}

Controls RunPlan::controlsAt(int frame) const {
  Controls now = controls;
  animate(animation, (frame + (resumes ? resumes->framesRun : 0.0)) * dt, now);
  for (const Sweep& sweep : sweeps) sweep.apply(now, filmLength > 1 ? frame / (filmLength - 1.0) : 0);
  return now;
}

void RunPlan::start(Player& player) const {
  player.setFixedDt(dt);
  player.apply(controlsAt(0));
  for (const BufferFile& dump : dumps) player.layoutOf(dump.buffer);
  if (resumes) player.restore(readSnapshot(resumes->path, player.configuration(), player.usage()));
  loadBuffers(player, loads);
}

Preset RunPlan::withHistory(Preset preset, const Usage& usage) const {
  for (const BufferFile& load : loads) {
    preset.loads[load.buffer] = fullPath(load.path);
    preset.digests[fullPath(load.path)] = load.digest;
  }
  if (resumes && !resumes->isReplayable) {
    preset.snapshot = fullPath(resumes->path);
    preset.digests[preset.snapshot] = resumes->digest;
    preset.frames = std::max(0, preset.frames.value_or(0) - resumes->framesRun);
  }
  if (usage.moves) preset.animation = animation;
  if (usage.moves && !sweeps.empty()) {
    for (const Sweep& sweep : sweeps) preset.sweeps[sweep.name()] = sweep.text();
    preset.length = filmLength;
  }
  return preset;
}

void RunPlan::finish(Player& player, const RunMeter& meter) const {
  for (const BufferFile& dump : dumps) writeNpy(dump.path, player.readBuffer(dump.buffer));
  if (!saveState.empty()) writeSnapshot(saveState, presetOf(player), player.snapshot());
  // With no window, the picture is all there is to take a screenshot of.
  if (!screenshot.empty())
    writePng(screenshot, player.readPicture(Alpha::Keep), formatPresetIn(screenshot, presetOf(player)));
  if (!trace.empty()) writeTrace(trace, meter.trace());
}

}  // namespace ks
