// Where `render` puts its frames: one picture, numbered pictures, a video, or nowhere.
#pragma once

#include <optional>
#include <string>

#include "batch/output_guard.h"
#include "formats/video_writer.h"

namespace ks {

class Film {
 public:
  // Fails at once if the output could not be written, or would replace what `guard` protects.
  Film(const std::string& output, const RunPlan& plan, OutputGuard& guard);

  // Whether that output would be a video or a sequence.
  static bool takesFrames(const std::string& output);

  bool isNothing() const { return kind_ == Kind::Nothing; }
  bool isSinglePicture() const { return kind_ == Kind::Picture; }
  bool hasFrames() const { return kind_ == Kind::Sequence || kind_ == Kind::Video; }
  bool wants(int frame) const;
  // Keeps this frame of a sequence, and says so, if an earlier run made it from the very same preset, files,
  // program and device.
  bool keeps(int frame, const Preset& preset);

  // Only a PNG keeps transparency. The rest show it as the window does.
  Alpha alpha() const { return hasSuffix(output_, ".png") ? Alpha::Keep : Alpha::Show; }
  // The frame is encoded and written while the next are drawn, so a later call may throw for it.
  void add(int frame, Bitmap bitmap, const Preset& preset);
  void finish();

 private:
  enum class Kind { Nothing, Picture, Sequence, Video };

  OutputKind pictureKind() const;
  void guardFrames(OutputGuard& guard) const;
  std::string pathOf(int frame) const;
  std::string textOf(int frame, const Preset& preset) const;

  std::string output_;
  int firstFrame_;
  int endFrame_;
  Kind kind_ = Kind::Nothing;
  std::size_t patternStart_ = 0;
  std::size_t patternEnd_ = 0;
  int digits_ = 1;
  std::string maker_;  // a last line for the presets of a sequence
  int kept_ = 0;
  std::optional<VideoWriter> video_;
  Pipeline pipeline_;
};

}  // namespace ks
