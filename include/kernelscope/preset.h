// A preset names a scene and says how it is set, as a small TOML file. It never carries code.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/diagnostic.h>
#include <kernelscope/scene.h>

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ks {

// A frame of a zoom video, which was cut from keyframes and not drawn at its own view.
struct ZoomFrame {
  std::string endHeight;
  int frame = 0;
  int length = 0;
};

// How a key is reached from the one before. Zoom is for a plane's centre, which then keeps pace with its
// height.
enum class Ease { Linear, Smooth, Hold, Zoom };
inline const std::vector<std::string> kEaseNames{"linear", "smooth", "hold", "zoom"};

struct AnimationKey {
  double time = 0;
  std::string value;  // as --set would take it
  Ease ease = Ease::Linear;
  int line = 0;

  bool operator==(const AnimationKey&) const = default;
};

struct Animation {
  double seconds = 0;
  // For a parameter or "view.KEY": at least one key, in the order of their times.
  std::map<std::string, std::vector<AnimationKey>> tracks;

  bool operator==(const Animation&) const = default;
};

struct Preset {
  std::string file;  // where it was read from; relative paths in it start from there
  std::string scene;
  std::string title;
  bool inTour = false;
  Settings parameters;
  Settings view;
  Animation animation;

  // For a picture.
  std::optional<Size> size;
  std::optional<int> samples;
  std::optional<std::uint32_t> seed;
  std::optional<int> frames;        // how many had run
  std::optional<double> dt;         // their mean length in seconds, if it was not 1/60
  std::optional<glm::dvec2> mouse;  // held down
  std::optional<glm::dvec2> hover;
  std::string snapshot;  // the file of the state that those frames went on from
  Settings loads;        // the file for each buffer, as --load gave them
  Settings sweeps;       // the A..B of each setting that moved while the frames ran
  int length = 0;        // the frames across which they move
  std::optional<ZoomFrame> zoom;
  Settings digests;  // of each of the user's files that it was drawn from, by path

  std::vector<Diagnostic> warnings;
  std::map<std::string, int> lines;  // of "scene", "parameters.NAME" and "view.KEY"

  Location locate(const std::string& key) const { return {file, lines.contains(key) ? lines.at(key) : 0}; }

  std::string resolve(const std::string& path) const;
  // As loadScene takes it.
  std::string scenePath() const;
};

Preset parsePreset(std::string_view text, const std::string& file);
std::string formatPreset(const Preset& preset);
// As the PNG at `picture` carries it: with paths from the picture's folder, so that they can move together.
std::string formatPresetIn(const std::filesystem::path& picture, Preset preset);

// Those in assets/presets/, each known by the name of its file without .toml.
std::vector<Preset> shippedPresets();

// Works out what a word on the command line is: a scene, a preset, a picture that carries one, a snapshot, a
// fractal location, or a data file. That goes to `current` if it `opens=` it, and otherwise to a shipped
// scene.
Preset openInput(const std::string& input, const Scene* current = nullptr);

struct Controls;
// Opens the preset's scene in `controls`. What the scene no longer takes is left out, with a warning.
std::vector<Diagnostic> applyPreset(const Preset& preset, Controls& controls);

}  // namespace ks
