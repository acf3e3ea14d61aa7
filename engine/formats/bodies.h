// Reads the masses, positions and velocities of an n-body system. The content decides the format:
// NBabel text, a table whose header names the columns, or .npy. docs/scenes/nbody.md has the rules.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct Body {
  float mass = 0;
  std::array<float, 3> position{};
  std::array<float, 3> velocity{};

  bool operator==(const Body&) const = default;
};

struct BodySystem {
  std::vector<Body> bodies;       // at least one, in the file's units
  std::optional<double> gravity;  // G, if the file names those units
};

inline constexpr std::size_t kMostBodies = 1 << 22;

// `file` is for messages.
BodySystem parseBodies(std::string_view bytes, const std::string& file);

}  // namespace ks
