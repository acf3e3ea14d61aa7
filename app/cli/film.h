// Where `render` puts its frames: one PNG, numbered PNGs, an MP4, or nowhere.
#pragma once

#include <optional>
#include <string>

#include "inputs/video_writer.h"

namespace ks {

class Film {
 public:
  // Fails at once if the output could not be written.
  Film(const std::string& output, int firstFrame, int endFrame);

  bool isSinglePicture() const { return kind_ == Kind::Picture; }
  bool wants(int frame) const;
  // Whether an earlier run left this frame of a sequence, drawn from the very same preset.
  bool alreadyHas(int frame, const std::string& preset) const;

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
  std::optional<VideoWriter> video_;
};

}  // namespace ks
