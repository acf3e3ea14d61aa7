#include <kernelscope/controls.h>

#include <cmath>
#include "scene/scene.h"

namespace ks {

Size Controls::drawnSize() const {
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * fit.scale))); };
  return {scaled(size.width), scaled(size.height)};
}

void Controls::open(ScenePtr next) {
  scene = std::move(next);
  settings.clear();
  view = scene->spec.view;
  ++restarts;
}

void Controls::takeSceneFrom(const Controls& other) {
  open(other.scene);
  settings = other.settings;
  view = other.view;
  seed = other.seed;
}

void Controls::set(std::string_view name, std::string_view text) {
  constexpr std::string_view kViewPrefix = "view.";
  if (name.starts_with(kViewPrefix)) return view.set(name.substr(kViewPrefix.size()), text);
  resolveParameters(scene->spec.params, {{std::string(name), std::string(text)}}, false);
  settings[std::string(name)] = text;
}

}  // namespace ks
