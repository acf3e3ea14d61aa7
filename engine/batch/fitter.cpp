#include "batch/fitter.h"

#include <kernelscope/player.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/frame_report.h"

namespace ks {
namespace {

// Of a frame's time. The rest is for the window, and for frames that cost more than the first few.
constexpr double kShareToAimAt = 0.8;
constexpr double kShareToPutUpWith = 0.9;

// The first frame after a change also compiles and touches new memory, so it does not count.
std::optional<double> typicalMs(std::vector<double> timesMs, double frameMs) {
  timesMs.erase(timesMs.begin());
  const bool isPlainlySlow = timesMs.size() == 2 && std::ranges::min(timesMs) > 2 * frameMs;
  if (timesMs.size() < 5 && !isPlainlySlow) return std::nullopt;
  std::ranges::sort(timesMs);
  return timesMs[(timesMs.size() - 1) / 2];
}

// Such a loop shows its own coarse pictures on the way.
bool runsLiveLoop(const Configuration& configuration, const std::vector<Step>& steps, bool isInside = false) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    if (!step.pass) return runsLiveLoop(configuration, step.body, isInside || step.live);
    return isInside && configuration.holds(configuration.spec().passes[*step.pass].conditions);
  });
}

}  // namespace

Controls Fitter::fitted(const Controls& wanted, double timeMs, bool holdsScale) {
  if (options_.framesPerSecond <= 0) return wanted;
  holdsScale_ = holdsScale;
  // An edit changes only the scene, and a restart only the count.
  const bool isOpening =
      !wanted_.scene || (wanted.scene != wanted_.scene && wanted.restarts != wanted_.restarts);
  if (isOpening) {
    open(wanted);
  } else if ((wanted.size != wanted_.size || wanted.device != wanted_.device) && !isStill_ && !holdsScale) {
    fit_.scale = 1;
    begin(Stage::FullSize);
  } else if (wanted.view != wanted_.view || wanted.settings != wanted_.settings ||
             wanted.size != wanted_.size) {
    changedAtMs_ = timeMs;
  }
  wanted_ = wanted;
  if (isStill_ && !holdsScale) fit_.scale = hasRested(timeMs) ? 1 : coarseScale_;

  Controls controls = wanted;
  controls.fit = fit_;
  if (!wanted.scene->spec.screen.fits) controls.fit.scale = 1;
  return controls;
}

bool Fitter::hasRested(double timeMs) const {
  constexpr double kRestMs = 250;
  return !changedAtMs_ || timeMs - *changedAtMs_ >= kRestMs;
}

void Fitter::open(const Controls& wanted) {
  isLevelOpen_ = !std::exchange(options_.loadsBuffers, false) &&
                 std::ranges::any_of(wanted.scene->spec.params, &ParamSpec::fits);
  fit_ = {isLevelOpen_ ? std::optional(0) : std::nullopt, holdsScale_ ? fit_.scale : 1};
  isStill_ = false;
  coarseScale_ = 1;
  changedAtMs_.reset();
  begin(Stage::FullSize);
}

void Fitter::begin(Stage stage) {
  if (stage == Stage::FullSize) levelMs_.clear();
  stage_ = stage == Stage::Level && !isLevelOpen_ ? Stage::Done : stage;
  if (stage_ == Stage::Done) isLevelOpen_ = false;
  timesMs_.clear();
}

void Fitter::noteFrame(const Configuration& configuration, const Usage& usage, double ms) {
  if (options_.framesPerSecond <= 0) return;
  const bool fits = configuration.spec().screen.fits;
  isStill_ = fits && !usage.moves && !usage.takesPointer();
  if (isStill_ && runsLiveLoop(configuration, configuration.spec().steps))
    coarseScale_ = 1;
  else if (isStill_)
    noteStillFrame(ms);
  if (!isSearching() || isCoarse()) return;

  isLevelOpen_ &= !configuration.fittedSettings().empty();
  const bool mayScale = fits && !isStill_ && wanted_.size != options_.givenSize && !holdsScale_;
  if (stage_ != Stage::Level && !mayScale) begin(Stage::Level);
  if (!isSearching()) return;

  timesMs_.push_back(ms);
  const std::optional<double> typical = typicalMs(timesMs_, frameMs());
  if (!typical) return;
  if (stage_ == Stage::FullSize)
    noteFullSize(*typical);
  else if (stage_ == Stage::Smaller)
    noteSmaller(*typical);
  else
    noteLevel(*typical);
}

bool Fitter::noteRefusal() {
  if (stage_ != Stage::Level || levelMs_.empty() || fit_.level < levelMs_.begin()->first) return false;
  noteLevel(std::numeric_limits<double>::infinity());
  return true;
}

// ---- The scale

// In sixteenths, so that two runs choose alike.
double Fitter::rounded(double scale) const {
  const double fewestRows = isStill_ ? 90 : 360;
  return std::min(1.0,
                  std::max(std::floor(16 * scale), std::ceil(16 * fewestRows / wanted_.size.height)) / 16);
}

void Fitter::noteFullSize(double ms) {
  fullSizeMs_ = ms;
  if (ms > frameMs()) fit_.scale = rounded(std::min(0.75, std::sqrt(kShareToAimAt * frameMs() / ms)));
  if (fit_.scale < 1) return begin(Stage::Smaller);
  begin(Stage::Level);
  if (isSearching()) noteLevel(ms);
}

// Two sizes tell what the pixels cost, and what the rest does.
void Fitter::noteSmaller(double ms) {
  const double pixelsMs = std::clamp((fullSizeMs_ - ms) / (1 - fit_.scale * fit_.scale), 1e-3, fullSizeMs_);
  const double restMs = fullSizeMs_ - pixelsMs;
  const double aimMs = kShareToAimAt * frameMs();
  // Where the rest is what is slow, a blurred picture would buy little.
  const double forPixelsMs = std::max(aimMs - restMs, isLevelOpen_ ? aimMs / 2 : restMs / 4);
  fit_.scale = rounded(std::sqrt(forPixelsMs / pixelsMs));
  begin(Stage::Level);
}

void Fitter::noteStillFrame(double ms) {
  // Each new size costs an allocation, so one that is near enough stays.
  const bool isNearEnough = ms <= frameMs() && (fit_.scale == 1 || ms > frameMs() / 3);
  coarseScale_ = isNearEnough ? fit_.scale : rounded(fit_.scale * std::sqrt(kShareToAimAt * frameMs() / ms));
}

// ---- The level

double Fitter::limitAt(int level) const {
  return frameMs() * (level > 0 ? kShareToAimAt : kShareToPutUpWith);
}

void Fitter::noteLevel(double ms) {
  levelMs_[fit_.level.value()] = ms;
  fit_.level = nextLevel();
  begin(levelMs_.contains(*fit_.level) ? Stage::Done : Stage::Level);
}

// Time grows about geometrically with the level. One that has been timed already ends the search.
int Fitter::nextLevel() const {
  constexpr double kLeastGrowth = 1.4;
  constexpr double kMostGrowth = 2.4;
  const auto levelsBetween = [](double fromMs, double toMs, double growth) {
    return static_cast<int>(std::clamp(std::log(toMs / fromMs) / std::log(growth), 0.0, 4.0));
  };
  const auto slow =
      std::ranges::find_if(levelMs_, [&](const auto& at) { return at.second > limitAt(at.first); });
  if (slow == levelMs_.begin()) {
    const auto [level, ms] = *slow;
    if (level == Fit::kLowestLevel) return ms > 0.8 * levelMs_.at(0) ? 0 : level;  // it was for nothing
    return std::max(Fit::kLowestLevel, level - 1 - levelsBetween(limitAt(level), ms, kLeastGrowth));
  }

  const auto quick = std::prev(slow);
  const auto [level, ms] = *quick;
  const int highest = slow == levelMs_.end() ? Fit::kHighestLevel : slow->first - 1;
  const double limitMs = limitAt(level + 1);
  if (ms > 0.85 * limitMs) return level;
  double growth = kMostGrowth;
  if (const auto other = slow != levelMs_.end() ? slow : levelMs_.begin(); other != quick)
    growth = std::max(kLeastGrowth, std::pow(other->second / ms, 1.0 / (other->first - level)));
  return std::min(highest, level + std::max(1, levelsBetween(ms, limitMs, growth)));
}

Fit measureFit(const Controls& controls, double framesPerSecond, int samples) {
  Fitter fitter({.framesPerSecond = framesPerSecond, .givenSize = controls.size});
  Player player;
  for (Controls trial = fitter.fitted(controls, 0); fitter.isSearching();
       trial = fitter.fitted(controls, 0)) {
    try {
      player.apply(trial);
      player.renderFrame(samples);
      fitter.noteFrame(player.configuration(), player.usage(), player.lastFrame().wallMs);
    } catch (const InputError&) {
      if (!fitter.noteRefusal()) throw;
    }
  }
  return fitter.fitted(controls, 0).fit;
}

}  // namespace ks
