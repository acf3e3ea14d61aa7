#include "scene/draw_parser.h"

#include "base/text.h"

namespace ks {
namespace {

AttributeSource readSource(const Word& word, const char* option, ParamType type) {
  if (isIdentifier(word.text)) return {word.text};
  const ParamSpec constant{.name = option, .type = type, .range = Range{0, 1e30}};
  return {.constant = constant.parse(word.text, word.location).numbers};
}

std::string nameOption(Declaration& line, std::string_view option) {
  const auto word = line.option(option);
  return word ? word->unquoted() : "";
}

void readPositions(Declaration& line, DrawSpec& draw) {
  if (draw.kind != DrawKind::Instances) {
    const Word positions = line.next("the buffer of positions");
    draw.location = positions.location;
    draw.attributes["position"] = {positions.text};
    return;
  }
  draw.solid = static_cast<Solid>(line.nextOf("shape", kSolidNames));
  const auto at = line.option("at");
  if (!at) reject(line.location(), "'show instances' needs their positions, as in at=pos");
  draw.location = at->location;
  draw.attributes["position"] = {at->text};
}

}  // namespace

DrawSpec readDraw(Declaration& line, DrawKind kind) {
  DrawSpec draw{.kind = kind};
  readPositions(line, draw);
  const auto attribute = [&](const char* option, const char* name, ParamType type) {
    if (const auto word = line.option(option)) draw.attributes[name] = readSource(*word, option, type);
  };
  const auto bufferAttribute = [&](const char* option, const char* name) {
    if (const auto word = line.option(option)) draw.attributes[name] = {word->text};
  };
  attribute("color", "color", ParamType::Color);
  if (kind == DrawKind::Mesh) bufferAttribute("normals", "normal");
  if (kind == DrawKind::Lines) attribute("width", "width", ParamType::Float);
  if (kind == DrawKind::Instances) bufferAttribute("toward", "toward");
  if (draw.corners() == 1)
    attribute("size", "size", ParamType::Float);
  else
    draw.indices = nameOption(line, "indices");
  draw.count = nameOption(line, "count");
  draw.glows = line.flag("glow");
  draw.vertexShader = nameOption(line, "vertex");
  draw.fragmentShader = nameOption(line, "fragment");
  return draw;
}

}  // namespace ks
