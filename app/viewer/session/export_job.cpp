#include "viewer/session/export_job.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "batch/film.h"
#include "batch/progress.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {

std::vector<std::string> ExportOrder::endings() const {
  if (kind == Kind::Picture) return {".png", ".jpg"};
  if (kind == Kind::Packed) return {".ksz"};
  return {".mp4", ".webm", ".gif"};
}

fs::path ExportOrder::path() const {
  const std::string ending = endings().at(std::min(format, endings().size() - 1));
  return fs::path(folder) / (std::string(trim(name)) + (hasSuffix(trim(name), ending) ? "" : ending));
}

ExportJob::ExportJob(const ExportOrder& order, Preset preset, std::size_t device, const std::string& program)
    : path_(fullPath(order.path())) {
  requireWritable(path_);
  if (order.kind == ExportOrder::Kind::Picture && Film::takesFrames(path_.string()))
    reject({path_.string()}, "%d in a name stands for the number of a frame; choose another name");
  std::vector<std::string> command{program.empty() ? thisExecutable().string() : program,
                                   "render",
                                   "",
                                   "-o",
                                   path_.string(),
                                   "--device",
                                   std::to_string(device)};
  // The pointer keeps its place in the picture.
  const double growth = preset.size ? static_cast<double>(order.size.height) / preset.size->height : 1;
  if (preset.hover)
    *preset.hover = (*preset.hover - glm::dvec2(preset.size->width, preset.size->height) / 2.0) * growth +
                    glm::dvec2(order.size.width, order.size.height) / 2.0;
  preset.size = order.size;
  preset.samples = order.samples;
  preset.digests.clear();
  if (order.kind == ExportOrder::Kind::Picture) {
    preset.animation = {};
  } else {
    preset.frames.reset();
    const long frames = std::max(1L, std::lround(order.seconds * order.framesPerSecond));
    command.insert(command.end(),
                   {"--fps", std::to_string(order.framesPerSecond), "--length", std::to_string(frames)});
  }
  if (order.kind == ExportOrder::Kind::ZoomFilm) {
    preset.animation = {};
    command.emplace_back("--zoom-video");
  }
  presetFile_ = ensureFolder(userFolder(UserFolder::State)) / (unusualName() + ".toml");
  writeFile(presetFile_, formatPreset(preset), Flush::ToSystem);
  command[2] = presetFile_.string();
  process_.emplace(command,
                   ProcessOptions{{fmt::format("{}=1", kReportsProgress)}, ProcessOptions::Streams::Quiet});
}

ExportJob::~ExportJob() {
  process_->askToEnd();
  process_->waitFor(2);
  std::error_code ignored;
  fs::remove(presetFile_, ignored);
  // Windows gives a process no time to tidy up.
  const std::string errors = normalizeText(process_->errors());
  for (const std::string_view line : split(errors, '\n')) {
    if (line.starts_with(kUnfinishedLine))
      fs::remove(line.substr(std::string_view(kUnfinishedLine).size()), ignored);
  }
}

std::optional<Notice> ExportJob::poll() {
  constexpr double kReadEveryMs = 200;
  if (sinceRead_.elapsedMs() < kReadEveryMs) return std::nullopt;
  sinceRead_ = {};
  const std::optional<ProcessEnd> end = process_->waitFor(0);
  const std::string errors = normalizeText(process_->errors());
  std::vector<std::string> complaints;
  for (const std::string_view line : split(errors, '\n')) {
    if (line.starts_with(kProgressLine))
      progress_ = parseNumber(line.substr(std::string_view(kProgressLine).size()));
    else if (!line.empty() && !line.starts_with(kUnfinishedLine))
      complaints.emplace_back(line);
  }
  if (!end) return std::nullopt;
  if (end->succeeded()) return Notice{"Saved " + path_.string()};
  return Notice{
      fmt::format("{} was not exported. {}", path_.filename().string(), firstLinesOf(join(complaints, "\n"))),
      true};
}

}  // namespace ks
