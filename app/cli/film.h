// Where `render` puts its frames: one PNG, numbered PNGs, an MP4, or nowhere.
#pragma once

#include <optional>
#include <string>

#include "inputs/video_writer.h"
#include "runtime/configuration.h"

namespace ks {

class Film {
 public:
  // Fails at once if the output could not be written.
  Film(const std::string& output, int firstFrame, int endFrame);

  bool isSinglePicture() const { return kind_ == Kind::Picture; }
  bool hasFrames() const { return kind_ == Kind::Sequence || kind_ == Kind::Video; }
  bool wants(int frame) const;
  // Keeps this frame of a sequence, and says so, if an earlier run drew it from the very same preset
  // and none of the scene's files has changed since.
  bool keeps(int frame, const std::string& preset, const Configuration& configuration);

  void add(int frame, const Bitmap& bitmap, const std::string& preset);
  void finish();

 private:
  enum class Kind { Nothing, Picture, Sequence, Video };

  bool readPattern();
  std::string pathOf(int frame) const;

  std::string output_;
  int firstFrame_;
  int endFrame_;
  Kind kind_ = Kind::Nothing;
  std::size_t patternStart_ = 0;
  std::size_t patternEnd_ = 0;
  int digits_ = 1;
  int kept_ = 0;
  std::optional<VideoWriter> video_;
};

}  // namespace ks
