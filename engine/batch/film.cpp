#include "batch/film.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <set>

#include "base/digest.h"
#include "base/text.h"
#include "formats/jpeg_writer.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/system.h"

namespace ks {
namespace {

// All that a frame depends on and its preset does not say. The program stands for the shipped scenes.
std::string describeMaker(const Device& device) {
  return fmt::format("\n# drawn by {}\n",
                     digestOf(join({digestOfFile(thisExecutable()), device.platform, device.platformVersion,
                                    device.name, device.version, device.driver},
                                   "\n")));
}

// Where a %d or %04d starts and ends in the file's own name. The name is never handed to printf.
std::optional<std::pair<std::size_t, std::size_t>> findFramePattern(const std::string& output) {
  for (std::size_t at = output.find('%', output.rfind('/') + 1); at != std::string::npos;
       at = output.find('%', at + 1)) {
    const std::size_t letter = output.find_first_not_of("0123456789", at + 1);
    if (letter != std::string::npos && output[letter] == 'd' && letter - at <= 3)
      return std::pair(at, letter + 1);
  }
  return std::nullopt;
}

}  // namespace

Film::Film(const std::string& output, const RunPlan& plan, OutputGuard& guard)
    : output_(output), firstFrame_(plan.firstFrame), endFrame_(plan.endFrame.value_or(1)) {
  if (output.empty()) return;
  if (isVideoName(output)) {
    if (endFrame_ == 0) reject({output}, "a video needs at least one frame");
    kind_ = Kind::Video;
    guard.writes(output,
                 hasSuffix(output, ".mp4")   ? OutputKind::Video
                 : hasSuffix(output, ".gif") ? OutputKind::Gif
                                             : OutputKind::WebM,
                 "-o");
    video_.emplace(output, plan.dt);
  } else if (!hasSuffix(output, ".png") && !isJpegName(output)) {
    reject({output},
           "the output must end in .png or .mp4, or in .jpg, .webm or .gif; in .kfr or .f3.toml for a "
           "location; or in .ksz to send");
  } else if (const auto pattern = findFramePattern(output)) {
    std::tie(patternStart_, patternEnd_) = *pattern;
    digits_ = std::max<int>(
        1, parseInteger(output.substr(patternStart_ + 1, patternEnd_ - patternStart_ - 2)).value_or(1));
    kind_ = Kind::Sequence;
    guardFrames(guard);
    maker_ = describeMaker(allDevices().at(plan.controls.device));
  } else {
    kind_ = Kind::Picture;
    guard.writes(output, pictureKind(), "-o");
  }
}

// There may be millions of frames, but only those whose names are taken can do harm.
void Film::guardFrames(OutputGuard& guard) const {
  std::vector<fs::path> taken = guard.destinations();
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(absolutePath(output_).parent_path(), unreadable))
    taken.push_back(entry.path());

  const std::size_t before = patternStart_ - (output_.rfind('/') + 1);
  const std::size_t around = before + output_.size() - patternEnd_;
  std::set<int> frames{firstFrame_};
  for (const fs::path& path : taken) {
    const std::string name = path.filename().string();
    const auto frame =
        name.size() > around ? parseInteger(name.substr(before, name.size() - around)) : std::nullopt;
    if (frame && *frame >= firstFrame_ && *frame < endFrame_) frames.insert(static_cast<int>(*frame));
  }
  for (const int frame : frames) guard.writes(pathOf(frame), pictureKind(), "-o");
}

bool Film::takesFrames(const std::string& output) {
  return isVideoName(output) || findFramePattern(output);
}

OutputKind Film::pictureKind() const {
  return isJpegName(output_) ? OutputKind::Jpeg : OutputKind::Picture;
}

std::string Film::pathOf(int frame) const {
  if (kind_ != Kind::Sequence) return output_;
  return fmt::format("{}{:0{}}{}", output_.substr(0, patternStart_), frame, digits_,
                     output_.substr(patternEnd_));
}

bool Film::wants(int frame) const {
  return kind_ == Kind::Picture ? frame == endFrame_ - 1 : kind_ != Kind::Nothing && frame >= firstFrame_;
}

std::string Film::textOf(int frame, const Preset& preset) const {
  return formatPresetIn(pathOf(frame), preset) + maker_;
}

bool Film::keeps(int frame, const Preset& preset) {
  const bool knowsEveryFile =
      std::ranges::none_of(preset.digests, [](const auto& entry) { return entry.second.empty(); });
  if (kind_ != Kind::Sequence || !knowsEveryFile || !endsAsPng(pathOf(frame)) ||
      findPngPreset(readFileStart(pathOf(frame))) != textOf(frame, preset))
    return false;
  ++kept_;
  return true;
}

void Film::add(int frame, Bitmap bitmap, const Preset& preset) {
  if (video_) return video_->add(bitmap);
  if (isJpegName(output_)) return writeJpeg(pipeline_, pathOf(frame), std::move(bitmap));
  writePng(pipeline_, pathOf(frame), std::move(bitmap), textOf(frame, preset));
}

void Film::finish() {
  pipeline_.finish();
  if (video_) video_->commit();
  if (kept_ > 0) fmt::print(stderr, "kept {} of the frames from an earlier run\n", kept_);
}

}  // namespace ks
