// What a `show` line of geometry declares, as plain data.
#pragma once

#include <kernelscope/diagnostic.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scene/condition.h"

namespace ks {

enum class DrawKind { Mesh, Lines, Sprites, Instances };
inline const std::vector<std::string> kDrawKindNames{"mesh", "lines", "sprites", "instances"};

// What stands at each element of all but a mesh. Lines and sprites are squares that their shaders place.
enum class Solid { Cube, Sphere, Cone, Arrow, Tetrahedron, Dart, Square };
inline const std::vector<std::string> kSolidNames{"cube",        "sphere", "cone",  "arrow",
                                                  "tetrahedron", "dart",   "square"};

// Where a vertex attribute comes from: a buffer or a parameter, or else a constant.
struct AttributeSource {
  std::string name;
  std::vector<double> constant;
};

struct DrawSpec {
  DrawKind kind = DrawKind::Mesh;
  Location location;
  Solid solid = Solid::Square;
  std::map<std::string, AttributeSource> attributes;  // by the name that a vertex shader gives them
  std::string indices;
  std::string count;
  bool glows = false;  // it adds its light, and hides nothing
  std::vector<Condition> conditions;
  std::string vertexShader;  // empty for the shipped one, like the next
  std::string fragmentShader;
  std::set<std::string> uniforms;  // that the two declare

  const std::string& positions() const { return attributes.at("position").name; }
  // "show mesh"
  std::string verb() const { return "show " + kDrawKindNames.at(static_cast<std::size_t>(kind)); }
  // How many vertices make one triangle, segment or instance.
  int corners() const { return kind == DrawKind::Mesh ? 3 : kind == DrawKind::Lines ? 2 : 1; }
};

}  // namespace ks
