// Fraktaler 3's parameters: TOML, which leaves out every key that has its default value.
#include <climits>

#include "base/text.h"
#include "deep_zoom/zoom_location.h"
#include "formats/toml_file.h"
#include "scene/scene_spec.h"

namespace ks {
namespace {

class F3Reader {
 public:
  F3Reader(std::string_view bytes, const std::string& file) : file_(file), root_(parseToml(bytes, file)) {}

  ZoomLocation read() const {
    if (root_.empty())
      reject({file_}, "the file is empty; a location needs 'location.real' and 'location.imag'");
    for (const char* name : {"location", "bailout", "image", "transform"}) requireSection(name);
    if (const LocationEntry stretch = entry("transform.stretch_amount", "0"); stretch.number() != 0)
      refuse(stretch, "a skewed view");
    if (isOn(root_, "transform.exponential_map"))
      refuse(entry("transform.exponential_map", ""), "an exponential map");

    // Not in braces: if a later initialiser throws, GCC 12 destroys a nested aggregate twice.
    ZoomLocation location;
    location.iterations = entry("bailout.iterations", "1024").iterations();
    location.burningShip = isBurningShip();
    location.bailout = entry("bailout.escape_radius", "625").bailout(location.warnings);
    View& view = location.view;
    view.centerX = coordinateEntry("location.real", "0").coordinate();
    view.centerY = coordinateEntry("location.imag", "0").coordinate();
    view.height = entry("location.zoom", "1").heightFromZoom();
    const bool upsideDown = isOn(root_, "transform.vertical_flip");
    const double angle = entry("transform.rotate", "0").angle();
    view.rotate = upsideDown ? 0 - angle : angle;
    view.flip = isOn(root_, "transform.reflect") != upsideDown;

    location.size = {static_cast<int>(entry("image.width", "1024").whole(1, INT_MAX)),
                     static_cast<int>(entry("image.height", "576").whole(1, INT_MAX))};
    if (const auto subframes = entry("image.subframes", "0").whole(0, INT_MAX); subframes > 0)
      location.samples = static_cast<int>(std::min<std::int64_t>(subframes, kMostSamples));
    return location;
  }

 private:
  // Otherwise a location written as [Location], or as a list, would quietly be the default one.
  void requireSection(const std::string& name) const {
    for (const auto& [key, node] : root_) {
      if (lowercase(key.str()) == name && (key.str() != name || !node.is_table()))
        reject(locationOf(node, file_), "'{}' must be a section, written [{}]", key.str(), name);
    }
    const toml::table* section = root_[name].as_table();
    if (!section) return;
    for (const auto& [key, node] : *section) {
      if (lowercase(key.str()) != key.str() && !section->contains(lowercase(key.str())))
        reject(locationOf(node, file_), "write '{}.{}' in lower case", name, excerpt(key.str()));
    }
  }

  bool isBurningShip() const {
    const toml::node* node = root_.get("formula");
    if (!node) return false;
    if (node->is_table()) return isBurningShip(*node->as_table());
    const toml::array* formulas = node->as_array();
    if (formulas && formulas->empty()) return false;
    if (!node->is_array_of_tables())
      reject(locationOf(*node, file_), "'formula' must be written [[formula]]");
    const bool first = isBurningShip(*formulas->front().as_table());
    for (const toml::node& formula : *formulas) {
      if (isBurningShip(*formula.as_table()) != first)
        reject(locationOf(formula, file_),
               "a second 'formula' makes a hybrid, which Kernelscope cannot draw");
    }
    return first;
  }

  bool isBurningShip(const toml::table& formula) const {
    if (const LocationEntry opcodes = entry(formula, "opcodes", ""); !opcodes.text.empty()) {
      if (opcodes.text == "absx absy sqr add" || opcodes.text == "absy absx sqr add") return true;
      if (opcodes.text != "sqr add") refuse(opcodes, "a formula");
      return false;
    }
    if (const LocationEntry power = entry(formula, "power", "2"); power.number() != 2)
      refuse(power, "a formula with a power other than 2");
    for (const char* key : {"neg_x", "neg_y"}) {
      if (isOn(formula, key)) refuse(entry(formula, key, ""), "a formula that negates a part of z");
    }
    const bool foldsX = isOn(formula, "abs_x");
    if (foldsX != isOn(formula, "abs_y"))
      refuse(entry(formula, foldsX ? "abs_x" : "abs_y", ""), "a formula that folds only one part of z");
    return foldsX;
  }

  [[noreturn]] static void refuse(const LocationEntry& entry, std::string_view what) {
    reject(entry.location, "'{} = {}' asks for {}, which Kernelscope cannot draw", entry.key,
           excerpt(entry.text), what);
  }

  bool isOn(const toml::table& table, const std::string& key) const {
    const LocationEntry found = entry(table, key, "false");
    return ParamSpec{.name = key, .type = ParamType::Bool}.parse(found.text, found.location).isOn();
  }

  LocationEntry coordinateEntry(const std::string& key, const char* otherwise) const {
    LocationEntry found = entry(key, otherwise);
    if (root_.at_path(key).is_floating_point())
      reject(found.location, "'{}' must be in quotes, or TOML rounds it to 17 digits", key);
    return found;
  }

  LocationEntry entry(const std::string& key, const char* otherwise) const {
    return entry(root_, key, otherwise);
  }

  LocationEntry entry(const toml::table& table, const std::string& key, const char* otherwise) const {
    const toml::node* node = table.at_path(key).node();
    if (!node) return {key, otherwise, {file_}};
    const Location where = locationOf(*node, file_);
    if (const auto* text = node->as_string()) return {key, std::string(trim(text->get())), where};
    if (const auto* whole = node->as_integer()) return {key, std::to_string(whole->get()), where};
    if (const auto* number = node->as_floating_point()) return {key, fmt::format("{}", number->get()), where};
    if (const auto* truth = node->as_boolean()) return {key, truth->get() ? "true" : "false", where};
    reject(where, "'{}' must be a single value", key);
  }

  std::string file_;
  toml::table root_;
};

}  // namespace

ZoomLocation parseF3(std::string_view bytes, const std::string& file) {
  return F3Reader(bytes, file).read();
}

std::string formatF3(const ZoomLocation& location) {
  const View& view = location.view;
  std::string text = fmt::format("[location]\nreal = \"{}\"\nimag = \"{}\"\nzoom = \"{}\"\n",
                                 view.centerX.text(), view.centerY.text(), location.zoom().text());
  // Left at their defaults, the three caps would cut Fraktaler 3's work short.
  text += fmt::format(
      "\n[bailout]\niterations = {0}\nmaximum_reference_iterations = {0}\nmaximum_perturb_iterations = {0}\n"
      "maximum_bla_steps = {0}\nescape_radius = {1:#}\n",
      location.iterations, location.bailout);
  if (location.size)
    text += fmt::format("\n[image]\nwidth = {}\nheight = {}\n", location.size->width, location.size->height);
  text += fmt::format("\n[transform]\nrotate = {:#}\nreflect = {}\n", view.rotate, view.flip);
  if (location.burningShip) text += "\n[[formula]]\nabs_x = true\nabs_y = true\n";
  return text;
}

}  // namespace ks
