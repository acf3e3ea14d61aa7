#include "viewer/session/animator.h"

#include <algorithm>
#include <cmath>

#include "batch/animation.h"

namespace ks {
namespace {

constexpr double kKeysASecond = 100;

double snapped(double time) {
  return std::round(time * kKeysASecond) / kKeysASecond;
}

std::string rowOfTrack(const std::string& track) {
  return track.starts_with("view.") ? kCameraRow : track;
}

}  // namespace

void Animator::open(Animation next, bool plays) {
  animation = saved_ = std::move(next);
  isPlaying = plays && hasKeys();
  time_ = 0;
  hasMoved_ = isPlaying;
}

bool Animator::advance(double seconds, Controls& controls) {
  if (isPlaying) {
    time_ += seconds;
    hasMoved_ = true;
    isPlaying = loops || time_ < length();
    time_ = loops ? std::fmod(time_, length()) : std::min(time_, length());
  }
  if (!std::exchange(hasMoved_, false) || !hasKeys()) return false;
  animate(animation, time_, controls);
  return true;
}

void Animator::seek(double seconds) {
  time_ = std::clamp(snapped(seconds), 0.0, length());
  hasMoved_ = true;
}

void Animator::togglePlaying() {
  isPlaying = !isPlaying;
  seek(isPlaying && time_ >= length() ? 0 : time_);
}

std::vector<std::string> Animator::rows() const {
  std::vector<std::string> names;
  for (const auto& track : animation.tracks) {
    if (names.empty() || names.back() != rowOfTrack(track.first)) names.push_back(rowOfTrack(track.first));
  }
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name == kCameraRow; });
  return names;
}

std::vector<AnimationKey> Animator::keysOf(const std::string& row) const {
  std::map<double, AnimationKey> byTime;
  for (const auto& [name, keys] : animation.tracks) {
    for (const AnimationKey& key : keys) {
      if (rowOfTrack(name) == row && (key.ease != Ease::Zoom || !byTime.contains(key.time)))
        byTime[key.time] = key;
    }
  }
  std::vector<AnimationKey> all;
  all.reserve(byTime.size());
  for (const auto& entry : byTime) all.push_back(entry.second);
  return all;
}

bool Animator::hasKeyNow(const std::string& row) const {
  return std::ranges::count(keysOf(row), snapped(time_), &AnimationKey::time) > 0;
}

void Animator::addKey(const std::string& parameter, const std::string& value) {
  animation.seconds = length();
  std::vector<AnimationKey>& keys = animation.tracks[parameter];
  const double now = snapped(time_);
  const auto next = std::ranges::lower_bound(keys, now, {}, &AnimationKey::time);
  if (next != keys.end() && next->time == now)
    next->value = value;
  else
    keys.insert(next, {now, value, parameter == "view.center" ? Ease::Zoom : Ease::Smooth});
}

void Animator::addCameraKey(const View& view) {
  for (const auto& [key, value] : view.settings()) addKey("view." + key, value);
}

template <typename Change>
void Animator::changeKey(const std::string& row, double time, Change change) {
  for (auto& [name, keys] : animation.tracks) {
    const auto key = std::ranges::find(keys, time, &AnimationKey::time);
    if (rowOfTrack(name) == row && key != keys.end()) change(name, keys, key);
  }
  std::erase_if(animation.tracks, [](const auto& track) { return track.second.empty(); });
  hasMoved_ = true;
}

double Animator::moveKey(const std::string& row, double from, double to) {
  to = std::clamp(snapped(to), 0.0, length());
  for (const AnimationKey& key : keysOf(row)) {
    if (key.time < from && key.time >= to) to = std::min(from, snapped(key.time + 1 / kKeysASecond));
    if (key.time > from && key.time <= to) to = std::max(from, snapped(key.time - 1 / kKeysASecond));
  }
  changeKey(row, from, [&](const std::string& /*name*/, auto& /*keys*/, auto key) { key->time = to; });
  return to;
}

void Animator::easeKey(const std::string& row, double time, Ease ease) {
  changeKey(row, time, [&](const std::string& name, auto& /*keys*/, auto key) {
    key->ease = name == "view.center" && ease != Ease::Hold ? Ease::Zoom : ease;
  });
}

void Animator::removeKey(const std::string& row, double time) {
  changeKey(row, time, [](const std::string& /*name*/, auto& keys, auto key) { keys.erase(key); });
}

void Animator::dropUnfitTracks(const Controls& controls) {
  std::erase_if(animation.tracks, [&](const auto& track) {
    try {
      checkAnimation({0, {track}}, controls, "");
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
}

Animation turnAround(const View& view, double seconds) {
  constexpr double kDegrees = 24;
  if (view.kind != ViewKind::Orbit) return {};
  return {seconds,
          {{"view.yaw",
            {{0, fmt::format("{}", view.yaw)},
             {seconds, fmt::format("{}", view.yaw + kDegrees), Ease::Smooth}}}}};
}

}  // namespace ks
