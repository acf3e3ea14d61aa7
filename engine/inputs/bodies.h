// Reads the masses, positions and velocities of an n-body system. The content decides the format:
// NBabel text, a table whose header names the columns, or .npy. docs/particle-scenes.md has the rules.
#pragma once

#include <array>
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

inline constexpr std::size_t kMostBodies = 1 << 22;

// At least one body. `file` is for messages.
std::vector<Body> parseBodies(std::string_view bytes, const std::string& file);

}  // namespace ks
