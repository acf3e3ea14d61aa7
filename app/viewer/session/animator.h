// The window's timeline: its keys, and where it stands. While it plays or is scrubbed it sets the controls.
#pragma once

#include <kernelscope/controls.h>
#include <kernelscope/preset.h>

namespace ks {

// Keys are added and changed a row at a time. A row is a parameter, or all of the view.
inline constexpr const char* kCameraRow = "view";

class Animator {
 public:
  static constexpr double kUsualSeconds = 10;

  // From its start. Unless it plays, it leaves the controls as they are.
  void open(Animation next, bool plays);
  // Returns whether it set the controls.
  bool advance(double seconds, Controls& controls);
  void seek(double seconds);
  void togglePlaying();

  double time() const { return time_; }
  double length() const { return animation.seconds > 0 ? animation.seconds : kUsualSeconds; }
  bool hasKeys() const { return !animation.tracks.empty(); }
  bool hasUnsavedKeys() const { return hasKeys() && animation != saved_; }
  void noteSaved() { saved_ = animation; }
  std::vector<std::string> rows() const;
  // Of the camera, those of all its tracks, each time once.
  std::vector<AnimationKey> keysOf(const std::string& row) const;
  bool hasKeyNow(const std::string& row) const;

  // At the present time, in place of any that is there.
  void addKey(const std::string& parameter, const std::string& value);
  void addCameraKey(const View& view);
  // Returns where it is then, which is short of its neighbours.
  double moveKey(const std::string& row, double from, double to);
  void easeKey(const std::string& row, double time, Ease ease);
  void removeKey(const std::string& row, double time);
  // After an edit of the code, those that it no longer takes.
  void dropUnfitTracks(const Controls& controls);

  Animation animation;
  bool isPlaying = false;
  bool loops = true;

 private:
  template <typename Change>
  void changeKey(const std::string& row, double time, Change change);

  Animation saved_;
  double time_ = 0;
  bool hasMoved_ = false;
};

// A slow turn round an orbit, for the tour; nothing for other views.
Animation turnAround(const View& view, double seconds);

}  // namespace ks
