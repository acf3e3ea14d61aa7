// Fits a scene to the device by timing its frames: first the picture's scale, then the level of the
// parameters marked `fit`. A still scene keeps its full size, but is drawn coarsely while it is being
// changed.
#pragma once

#include <map>
#include <vector>

#include "runtime/change.h"

namespace ks {

inline constexpr double kUsualTargetFps = 30;

struct FitOptions {
  double framesPerSecond = 0;  // 0: nothing is fitted
  // Files for the first scene's buffers have the shapes that its usual defaults give.
  bool loadsBuffers = false;
  std::optional<Size> givenSize;  // a picture of this size is not scaled
};

class Fitter {
 public:
  explicit Fitter(FitOptions options) : options_(options) {}

  // The controls to apply for `wanted` at that time. With `holdsScale`, the picture's size stays as it is.
  Controls fitted(const Controls& wanted, double timeMs, bool holdsScale = false);
  // A frame of those took `ms`.
  void noteFrame(const Configuration& configuration, const Usage& usage, double ms);
  // They could not be applied, as when memory is short. False if that was not for anything chosen here.
  bool noteRefusal();

  bool isSearching() const { return stage_ != Stage::Done; }
  bool isStill() const { return isStill_; }
  // Whether a still scene is waiting for its full size, and whether the time for that has come.
  bool isCoarse() const { return isStill_ && fit_.scale < 1; }
  bool hasRested(double timeMs) const;

 private:
  enum class Stage { FullSize, Smaller, Level, Done };

  double frameMs() const { return 1000 / options_.framesPerSecond; }
  double limitAt(int level) const;
  double rounded(double scale) const;
  void open(const Controls& wanted);
  void begin(Stage stage);
  void noteFullSize(double ms);
  void noteSmaller(double ms);
  void noteLevel(double ms);
  int nextLevel() const;
  void noteStillFrame(double ms);

  FitOptions options_;
  Controls wanted_;
  Fit fit_;
  Stage stage_ = Stage::Done;
  bool holdsScale_ = false;
  bool isLevelOpen_ = false;     // it has yet to be chosen
  std::vector<double> timesMs_;  // of the frames since `fit_` changed
  double fullSizeMs_ = 0;
  std::map<int, double> levelMs_;

  bool isStill_ = false;
  double coarseScale_ = 1;
  std::optional<double> changedAtMs_;
};

// For a run with no window: the level at which `controls` reach that rate.
Fit measureFit(const Controls& controls, double framesPerSecond, int samples);

}  // namespace ks
