#include "batch/poster.h"

#include <algorithm>
#include <climits>

#include "batch/frame_loop.h"
#include "batch/progress.h"
#include "formats/jpeg_writer.h"
#include "formats/png_writer.h"

namespace ks {
namespace {

// A pixel takes some 80 bytes while it is drawn.
constexpr std::size_t kMostPixelsWhole = 9'000'000;
constexpr int kPixelsInBand = 3'000'000;

std::string whyNotTileable(const Player& player) {
  const Configuration& configuration = player.configuration();
  const SceneSpec& spec = configuration.spec();
  if (!player.usage().inFrames.contains("origin")) return "its kernels do not take 'origin' and 'canvas'";
  if (spec.points) return "it shows points";
  if (configuration.showsGeometry()) return "it shows geometry";
  if (spec.screen.bloom.value(configuration.parameters) > 0) return "its bloom would leave seams";
  return "";
}

}  // namespace

std::optional<int> planPoster(std::optional<int> askedRows, const RunPlan& plan, bool singlePicture,
                              Player& player) {
  const bool asked = askedRows.has_value();
  const Size size = plan.controls.size;
  if (!asked && size.pixels() <= kMostPixelsWhole) return std::nullopt;
  const int rows = askedRows.value_or(std::max(1, kPixelsInBand / size.width));

  if (!singlePicture || *plan.endFrame == 0 || !plan.loads.empty() || plan.resumes || plan.readsLastFrame()) {
    if (asked)
      reject({},
             "--tile-rows is for one frame written to -o FILE.png, without --load, --dump, --screenshot or a "
             "snapshot");
    return std::nullopt;
  }
  Controls firstBand = plan.controlsAt(0);
  firstBand.tile = Tile{.size = {size.width, std::min(rows, size.height)}};
  player.setFixedDt(plan.dt);
  player.apply(firstBand);
  const std::string obstacle = whyNotTileable(player);
  if (obstacle.empty()) return rows;
  if (asked) reject({plan.controls.scene->file().path}, "the scene cannot be drawn in tiles: {}", obstacle);
  return std::nullopt;
}

void renderPoster(const RunPlan& plan, int rows, const std::string& output, Player& player, RunMeter& meter) {
  const Size canvas = player.configuration().canvas;
  const int frames = *plan.endFrame;
  Pipeline pipeline;
  std::optional<PngWriter> writer;
  std::optional<JpegWriter> jpeg;
  if (isJpegName(output)) jpeg.emplace(output, canvas);
  Progress progress("band", (canvas.height - 1) / rows + 1);
  for (int top = 0, band = 0; top < canvas.height; ++band) {
    const Tile tile{{0, top}, {canvas.width, std::min(rows, canvas.height - top)}};
    // Each band of a moving scene lives through the same frames.
    const auto prepare = [&](int frame) {
      Controls controls = plan.controlsAt(frame);
      controls.tile = tile;
      if (player.usage().moves) controls.restarts += band;
      player.apply(controls);
      return frame + 1 < frames ? FrameAction::Skip : FrameAction::Draw;
    };
    FrameLoop{player.usage().moves ? 0 : frames - 1, frames, plan.samples, &meter, prepare}.run(player);
    if (!writer && !jpeg) {
      Preset preset = plan.presetOf(player);
      preset.frames = frames;
      writer.emplace(pipeline, output, canvas, player.configuration().spec().screen.hasAlpha,
                     formatPresetIn(output, preset));
    }
    if (writer) writer->writeRows(player.readPicture(Alpha::Keep).rgba);
    if (jpeg) jpeg->writeRows(player.readPicture(Alpha::Show).rgba);
    top += tile.size.height;
    progress.step();
  }
  if (writer) writer->commit();
  pipeline.finish();
  if (jpeg) jpeg->commit();
}

}  // namespace ks
