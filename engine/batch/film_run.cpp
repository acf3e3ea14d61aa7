#include "batch/film_run.h"

#include "batch/frame_loop.h"
#include "batch/progress.h"

namespace ks {
namespace {

bool keepsEarlierFrame(const RunPlan& plan, const Player& player, Film& film, int frame) {
  if (!film.hasFrames() || (frame + 1 == *plan.endFrame && plan.readsLastFrame())) return false;
  Preset next = plan.presetOf(player);
  next.frames = next.frames.value() + 1;
  next.samples = player.samplesOfFrame(plan.samples);
  return film.keeps(frame, next);
}

}  // namespace

void renderFilm(const RunPlan& plan, Player& player, Film& film, RunMeter& meter) {
  // Frames are drawn to be written or timed, unless the run is for its buffers.
  const bool wantsOnlyBuffers = film.isNothing() && plan.screenshot.empty() && plan.readsLastFrame();
  if (!wantsOnlyBuffers && !player.whyNoPicture().empty()) throw DeviceError(player.whyNoPicture());
  Progress progress("frame", *plan.endFrame);
  // With no picture to write, the frames were asked for to be timed, and all are drawn.
  const bool isStill = !player.usage().moves && !film.isNothing();
  // What a moving scene shows depends on the frames before it, so its frames are kept only up to the first
  // gap.
  bool mayKeep = true;
  bool hasPicture = false;
  bool isWritten = false;
  const auto prepare = [&](int frame) {
    progress.step();
    isWritten = false;
    if (isStill && !film.wants(frame)) return FrameAction::Skip;
    player.apply(plan.controlsAt(frame));
    if (frame < plan.firstFrame || (mayKeep && keepsEarlierFrame(plan, player, film, frame)))
      return FrameAction::Skip;
    mayKeep = !player.usage().moves;
    isWritten = film.wants(frame);
    return std::exchange(hasPicture, isStill && !plan.changesSettings()) ? FrameAction::Skip
                                                                         : FrameAction::Draw;
  };
  const auto write = [&](int frame) {
    if (isWritten) film.add(frame, player.readPicture(film.alpha()), plan.presetOf(player));
  };
  FrameLoop{
      .end = *plan.endFrame, .samples = plan.samples, .meter = &meter, .before = prepare, .after = write}
      .run(player);

  isWritten = *plan.endFrame == 0 && film.isSinglePicture();
  write(0);
  film.finish();
}

}  // namespace ks
