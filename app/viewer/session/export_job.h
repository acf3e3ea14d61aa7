// A picture or a film that `kernelscope render` draws in another process, so the window stays alive.
#pragma once

#include <kernelscope/preset.h>

#include "platform/process.h"
#include "viewer/session/notices.h"

namespace ks {

struct ExportOrder {
  enum class Kind { Picture, Film, ZoomFilm, Packed };

  Kind kind = Kind::Picture;
  std::size_t format = 0;  // among endings()
  Size size;
  int samples = 1;
  int framesPerSecond = 60;
  double seconds = 10;
  std::string name;
  std::string folder;

  std::vector<std::string> endings() const;
  fs::path path() const;
};

class ExportJob {
 public:
  // `preset` is what is on screen. `program` is the kernelscope executable, if that is not the one running.
  ExportJob(const ExportOrder& order, Preset preset, std::size_t device, const std::string& program);
  // It leaves no part of a file behind.
  ~ExportJob();
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  // Call often. Says how it ended, once it has.
  std::optional<Notice> poll();
  const fs::path& path() const { return path_; }
  // From 0 to 1, once it is known.
  std::optional<double> progress() const { return progress_; }
  double secondsSpent() const { return running_.elapsedMs() / 1000; }

 private:
  fs::path path_;
  fs::path presetFile_;
  std::optional<Process> process_;
  std::optional<double> progress_;
  Stopwatch running_;
  Stopwatch sinceRead_;
};

}  // namespace ks
