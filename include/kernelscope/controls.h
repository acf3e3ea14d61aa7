// Everything that a person can choose, as one value. The command line builds one, the window's panels
// edit one, and the Player makes it so.
#pragma once

#include <kernelscope/view.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ks {

inline constexpr double kFixedDt = 1.0 / 60;

enum class TransportChoice { Auto, Shared, Copy };
enum class Renderer { Auto, Points, Splat };

inline const std::vector<std::string> kTransportChoiceNames{"auto", "shared", "copy"};
inline const std::vector<std::string> kRendererNames{"auto", "points", "splat"};

struct Pointer {
  std::optional<glm::dvec2> pixel;  // the middle of the picture until it is known
  int buttons = 0;
  std::array<std::uint32_t, 4> keys{};  // a bit for each key that is held, as in keys.h

  bool operator==(const Pointer&) const = default;
};

// The part of the picture that `screen` holds.
struct Tile {
  glm::ivec2 origin{0, 0};
  Size size;

  bool operator==(const Tile&) const = default;
};

// What has been chosen so that frames are quick enough on the device at hand.
struct Fit {
  // Of the parameters marked `fit`: at 0 they have their `cpu=` values, and at the highest their defaults.
  static constexpr int kLowestLevel = -6;
  static constexpr int kHighestLevel = 8;

  std::optional<int> level;  // none: by the kind of device
  double scale = 1;          // the share of the width and height that is drawn

  bool operator==(const Fit&) const = default;
};

struct Controls {
  ScenePtr scene;
  Settings settings;
  View view;
  Size size{1280, 720};
  bool sizeOverridesScene = false;  // for scenes with `show screen size=`
  std::optional<Tile> tile;
  std::uint32_t seed = 1;
  Pointer pointer;
  std::size_t device = 0;
  TransportChoice transport = TransportChoice::Auto;
  Renderer renderer = Renderer::Auto;
  bool modestDefaults = false;  // the `cpu=` ones, on any device
  int restarts = 0;             // raising it runs the setup again
  Fit fit;

  Size drawnSize() const;

  // Switches to a scene at its defaults.
  void open(ScenePtr next);
  // Switches to the scene of `other`, as it is set there.
  void takeSceneFrom(const Controls& other);
  // Sets a parameter or "view.KEY", and refuses what the scene would not take.
  void set(std::string_view name, std::string_view text);

  bool operator==(const Controls&) const = default;
};

}  // namespace ks
