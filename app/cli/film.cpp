#include "cli/film.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/file_start.h"
#include "base/process.h"
#include "base/text.h"

namespace ks {
namespace {

// A preset names these, but does not hold their contents. The program's own file stands for the shipped
// scenes.
std::vector<fs::path> filesDrawnFrom(const Configuration& configuration) {
  std::vector<fs::path> files{thisExecutable()};
  for (const SourceFile& file : configuration.controls.scene->source.files()) {
    if (!file.embedded) files.emplace_back(file.path);
  }
  for (const ParamSpec& param : configuration.spec().params) {
    const std::string& text = configuration.parameters.at(param.name).text;
    if (param.type == ParamType::File && !text.empty()) files.emplace_back(text);
  }
  return files;
}

}  // namespace

Film::Film(const std::string& output, int firstFrame, int endFrame)
    : output_(output), firstFrame_(firstFrame), endFrame_(endFrame) {
  if (output.empty()) return;
  if (hasSuffix(output, ".mp4")) {
    if (endFrame == 0) reject({output}, "a video needs at least one frame");
    kind_ = Kind::Video;
    video_.emplace(output);
  } else if (hasSuffix(output, ".png")) {
    kind_ = readPattern() ? Kind::Sequence : Kind::Picture;
    requireWritable(pathOf(firstFrame));
  } else {
    reject({output}, "the output must end in .png or .mp4, or in .kfr or .f3.toml for a location");
  }
}

// Finds a %d or %04d in the file's own name. The name is never handed to printf.
bool Film::readPattern() {
  const std::size_t nameStart = output_.rfind('/') + 1;
  for (std::size_t at = output_.find('%', nameStart); at != std::string::npos;
       at = output_.find('%', at + 1)) {
    const std::size_t letter = output_.find_first_not_of("0123456789", at + 1);
    if (output_[letter] != 'd' || letter - at > 3) continue;
    patternStart_ = at;
    patternEnd_ = letter + 1;
    digits_ = std::max<int>(1, parseInteger(output_.substr(at + 1, letter - at - 1)).value_or(1));
    return true;
  }
  return false;
}

std::string Film::pathOf(int frame) const {
  if (kind_ != Kind::Sequence) return output_;
  return fmt::format("{}{:0{}}{}", output_.substr(0, patternStart_), frame, digits_,
                     output_.substr(patternEnd_));
}

bool Film::wants(int frame) const {
  return kind_ == Kind::Picture ? frame == endFrame_ - 1 : kind_ != Kind::Nothing && frame >= firstFrame_;
}

bool Film::keeps(int frame, const std::string& preset, const Configuration& configuration) {
  const std::string path = pathOf(frame);
  if (kind_ != Kind::Sequence || !isFile(path)) return false;
  std::error_code ignored;
  for (const fs::path& input : filesDrawnFrom(configuration)) {
    if (fs::last_write_time(input, ignored) >= fs::last_write_time(path, ignored)) return false;
  }
  if (findPngPreset(readFileStart(path)) != preset) return false;
  ++kept_;
  return true;
}

void Film::add(int frame, const Bitmap& bitmap, const std::string& preset) {
  if (video_)
    video_->add(bitmap);
  else
    writePng(pathOf(frame), bitmap, preset);
}

void Film::finish() {
  if (video_) video_->commit();
  if (kept_ > 0) fmt::print(stderr, "kept {} of the frames from an earlier run\n", kept_);
}

}  // namespace ks
