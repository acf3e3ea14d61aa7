// A preset names a scene and says how it is set, as a small TOML file. It never carries code.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/size.h"
#include "scene/parameters.h"

namespace ks {

struct Preset {
  std::string file;  // where it was read from; relative paths in it start from there
  std::string scene;
  std::string title;
  bool inTour = false;
  Settings parameters;
  Settings view;

  // For a picture.
  std::optional<Size> size;
  std::optional<int> samples;
  std::optional<std::uint32_t> seed;
  std::optional<int> frames;        // how many had run
  std::optional<double> dt;         // their mean length in seconds, if it was not 1/60
  std::optional<glm::dvec2> mouse;  // held down
  std::optional<glm::dvec2> hover;

  std::vector<Diagnostic> warnings;
  std::map<std::string, int> lines;  // of "scene", "parameters.NAME" and "view.KEY"

  Location locate(const std::string& key) const { return {file, lines.contains(key) ? lines.at(key) : 0}; }

  std::string resolve(const std::string& path) const {
    return (fs::path(file).parent_path() / path).string();
  }
  // As loadScene takes it.
  std::string scenePath() const { return hasSuffix(scene, ".cl") ? resolve(scene) : scene; }
};

Preset parsePreset(std::string_view text, const std::string& file);
std::string formatPreset(const Preset& preset);

// Those in assets/presets/, each known by the name of its file without .toml.
std::vector<Preset> shippedPresets();

}  // namespace ks
