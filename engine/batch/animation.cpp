#include "batch/animation.h"

#include <algorithm>

#include "base/text.h"
#include "batch/sweep.h"
#include "scene/scene.h"

namespace ks {
namespace {

using AnimationKeys = std::vector<AnimationKey>;

double smoothed(double share) {
  return share * share * (3 - 2 * share);
}

// So that a key at n / N seconds is reached at frame n, however that was rounded.
AnimationKeys::const_iterator keyAfter(const AnimationKeys& keys, double time) {
  return std::ranges::upper_bound(keys, time + 1e-9, {}, &AnimationKey::time);
}

std::string animatedValue(const SceneSpec& spec, const std::string& name, const AnimationKeys& keys,
                          double time) {
  const auto to = keyAfter(keys, time);
  if (to == keys.begin()) return to->value;
  const AnimationKey& from = *(to - 1);
  if (to == keys.end() || to->ease == Ease::Hold || from.value == to->value || movesInSteps(spec, name))
    return from.value;
  const double share = (time - from.time) / (to->time - from.time);
  return valueBetween(spec, name, from.value, to->value, to->ease == Ease::Smooth ? smoothed(share) : share);
}

// The centre covers its way as the height covers its own, so one point stays where it is in the picture. By
// equal steps it would leave the picture far behind.
void centerForZoom(const Animation& animation, double time, Controls& controls) {
  const auto centers = animation.tracks.find("view.center");
  const auto heights = animation.tracks.find("view.height");
  if (centers == animation.tracks.end() || heights == animation.tracks.end()) return;
  const auto key = keyAfter(centers->second, time);
  if (key == centers->second.begin() || key == centers->second.end() || key->ease != Ease::Zoom) return;
  const auto viewAt = [&](const AnimationKey& end) {
    View view = controls.view;
    view.set("center", end.value);
    view.set("height", animatedValue(controls.scene->spec, heights->first, heights->second, end.time));
    return view;
  };
  const View from = viewAt(*(key - 1));
  const View to = viewAt(*key);
  if (from.height == to.height) {
    const double share = std::clamp((time - (key - 1)->time) / (key->time - (key - 1)->time), 0.0, 1.0);
    return controls.set("view.center", valueBetween(controls.scene->spec, "view.center", (key - 1)->value,
                                                    key->value, smoothed(share)));
  }
  // From the deeper end, where every digit counts.
  const bool isInwards = (from.height - to.height).isPositive();
  const View& deep = isInwards ? to : from;
  const View& wide = isInwards ? from : to;
  const BigReal share = (controls.view.height - deep.height) / (wide.height - deep.height);
  const long bits = std::max({deep.centerX.bits(), deep.centerY.bits(), 96 - deep.height.exponent()});
  controls.view.centerX = deep.centerX.withBits(bits) + (wide.centerX - deep.centerX) * share;
  controls.view.centerY = deep.centerY.withBits(bits) + (wide.centerY - deep.centerY) * share;
}

}  // namespace

void checkAnimation(const Animation& animation, const Controls& controls, const std::string& file) {
  const SceneSpec& spec = controls.scene->spec;
  for (const auto& track : animation.tracks) {
    const std::string& name = track.first;
    const ParamSpec* param = findNamed(spec.params, name);
    for (const AnimationKey& key : track.second) {
      const Location where{file, key.line};
      if (param && (param->holdsText() || param->type == ParamType::Points))
        reject(where, "'{}' cannot have keys: only numbers, colours, switches and the view can", name);
      if (key.ease == Ease::Zoom && name != "view.center")
        reject(where, "the ease 'zoom' is only for view.center");
      withContext(
          [&] {
            Controls(controls).set(name, key.value);
            if (!movesInSteps(spec, name)) valueBetween(spec, name, key.value, key.value, 0.5);
          },
          [&](Diagnostic& problem) { problem.location = where; });
    }
  }
}

void animate(const Animation& animation, double time, Controls& controls) {
  for (const auto& [name, keys] : animation.tracks)
    controls.set(name, animatedValue(controls.scene->spec, name, keys, time));
  centerForZoom(animation, time, controls);
}

}  // namespace ks
