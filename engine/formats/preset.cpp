#include <kernelscope/preset.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/text.h"
#include "formats/toml_file.h"
#include "platform/files.h"
#include "scene/parameters.h"
#include "scene/scene_spec.h"

namespace ks {
namespace {

constexpr int kPresetVersion = 1;
constexpr double kLongestAnimation = 86400;

class PresetReader {
 public:
  explicit PresetReader(const std::string& file) : preset_{.file = file} {}

  Preset read(const toml::table& table) {
    requireVersion(table, kPresetVersion, "preset", preset_.file);
    for (const auto& [key, node] : table) {
      const std::string name = lowercase(key.str());
      if (name == "scene")
        preset_.scene = locatedText(name, node);
      else if (name == "title")
        preset_.title = text(node);
      else if (name == "tour")
        preset_.inTour = value({.name = name, .type = ParamType::Bool}, node).isOn();
      else if (name == "parameters")
        preset_.parameters = settings(name, node);
      else if (name == "view")
        preset_.view = settings(name, node);
      else if (name == "animation")
        animation(section(node));
      else if (name == "picture")
        picture(section(node));
      else if (name == "load")
        preset_.loads = settings(name, node);
      else if (name == "sweep")
        preset_.sweeps = settings(name, node);
      else if (name == "zoom")
        zoom(section(node));
      else if (name == "files")
        preset_.digests = settings(name, node);
      else if (name != "version")
        unknown(name, node,
                {"scene", "title", "tour", "parameters", "view", "animation", "picture", "load", "sweep",
                 "zoom", "files"});
    }
    if (preset_.scene.empty())
      reject({preset_.file}, "the preset names no scene; add a line such as scene = \"mandelbrot\"");
    return preset_;
  }

 private:
  void picture(const toml::table& table) {
    for (const auto& [key, node] : table) {
      const std::string name = lowercase(key.str());
      if (name == "width")
        (preset_.size = preset_.size.value_or(Size{}))->width = whole(name, node, 1, INT32_MAX);
      else if (name == "height")
        (preset_.size = preset_.size.value_or(Size{}))->height = whole(name, node, 1, INT32_MAX);
      else if (name == "samples")
        preset_.samples = whole(name, node, 1, kMostSamples);
      else if (name == "seed")
        preset_.seed = whole(name, node, 0, UINT32_MAX);
      else if (name == "frames")
        preset_.frames = whole(name, node, 0, INT32_MAX);
      else if (name == "length")
        preset_.length = whole(name, node, 1, INT32_MAX);
      else if (name == "mouse")
        preset_.mouse = pair(name, node);
      else if (name == "hover")
        preset_.hover = pair(name, node);
      else if (name == "snapshot")
        preset_.snapshot = text(node);
      else if (name == "dt")
        preset_.dt = seconds(name, node);
      else
        unknown(
            name, node,
            {"width", "height", "samples", "seed", "frames", "length", "dt", "mouse", "hover", "snapshot"});
    }
    if (preset_.size && preset_.size->pixels() == 0)
      reject(locationOf(table, preset_.file), "a picture needs both a width and a height");
  }

  double time(const char* name, const toml::node* node, const toml::node& owner) const {
    const std::optional<double> number = node && node->is_number() ? node->value<double>() : std::nullopt;
    if (!number || !(*number >= 0 && *number <= kLongestAnimation))
      reject(locationOf(node ? *node : owner, preset_.file), "'{}' must be a number of seconds, from 0 to {}",
             name, kLongestAnimation);
    return *number;
  }

  AnimationKey animationKey(const toml::node& node) const {
    const Location where = locationOf(node, preset_.file);
    const toml::table* table = node.as_table();
    if (!table || !table->contains("value"))
      reject(where, "expected a key, such as {{ time = 0, value = 1 }}");
    AnimationKey key{time("time", table->get("time"), node), text(*table->get("value")), Ease::Linear,
                     where.line};
    for (const auto& [name, entry] : *table) {
      if (name == "ease")
        key.ease = static_cast<Ease>(
            value({.name = "ease", .type = ParamType::Choice, .choices = kEaseNames}, entry).integer());
      else if (name != "time" && name != "value")
        reject(where, "a key has no '{}'{}", excerpt(name.str()),
               suggestOrList(name.str(), {"time", "value", "ease"}));
    }
    return key;
  }

  void track(const std::string& name, const toml::node& node) {
    if (!node.is_array() || node.as_array()->empty())
      reject(locationOf(node, preset_.file), "'{}' needs a list of keys, such as [{{ time = 0, value = 1 }}]",
             excerpt(name));
    std::vector<AnimationKey>& keys = preset_.animation.tracks[name];
    for (const toml::node& item : *node.as_array()) {
      const AnimationKey key = animationKey(item);
      if (!keys.empty() && key.time <= keys.back().time)
        reject({preset_.file, key.line}, "the keys of '{}' are out of order: time {} follows {}",
               excerpt(name), key.time, keys.back().time);
      keys.push_back(key);
    }
    preset_.animation.seconds = std::max(preset_.animation.seconds, keys.back().time);
  }

  void animation(const toml::table& table) {
    for (const auto& [key, node] : table) {
      if (key == "view" && node.is_table()) {  // as view.height reads without its quotes
        for (const auto& [part, keys] : *node.as_table()) track(fmt::format("view.{}", part.str()), keys);
      } else if (key != "seconds") {
        track(std::string(key.str()), node);
      }
    }
    const toml::node* seconds = table.get("seconds");
    if (!seconds) return;
    preset_.animation.seconds = time("seconds", seconds, table);
    if (preset_.animation.seconds == 0)
      reject(locationOf(*seconds, preset_.file), "'seconds' must be above 0");
  }

  void zoom(const toml::table& table) {
    const auto entry = [&](const char* key) -> const toml::node& {
      if (!table.contains(key)) reject(locationOf(table, preset_.file), "a frame of a zoom needs '{}'", key);
      return *table.get(key);
    };
    ZoomFrame& found = preset_.zoom.emplace();
    found.endHeight = locatedText("zoom.height", entry("height"));
    found.length = whole("length", entry("length"), 2, INT32_MAX);
    found.frame = whole("frame", entry("frame"), 0, found.length - 1);
  }

  Settings settings(const std::string& title, const toml::node& node) {
    Settings found;
    for (const auto& [key, entry] : section(node))
      found[std::string(key.str())] = locatedText(fmt::format("{}.{}", title, key.str()), entry);
    return found;
  }

  // For what can be refused only later, once the scene is known.
  std::string locatedText(const std::string& key, const toml::node& node) {
    preset_.lines[key] = locationOf(node, preset_.file).line;
    return text(node);
  }

  const toml::table& section(const toml::node& node) const {
    if (!node.is_table()) reject(locationOf(node, preset_.file), "expected a [section] here");
    return *node.as_table();
  }

  // A value as --set would take it.
  std::string text(const toml::node& node) const {
    if (const auto* string = node.as_string()) return string->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    if (!node.is_array())
      reject(locationOf(node, preset_.file), "expected text, a number, true or false, or a list");
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) items.push_back(text(item));
    return join(items, node.is_homogeneous(toml::node_type::array) ? ";" : ",");
  }

  Value value(const ParamSpec& rule, const toml::node& node) const {
    return rule.parse(text(node), locationOf(node, preset_.file));
  }

  std::int64_t whole(const std::string& name, const toml::node& node, double low, double high) const {
    return value({.name = name, .type = ParamType::Int, .range = Range{low, high}}, node).integer();
  }

  // To all its digits, since it is multiplied by the number of frames.
  double seconds(const std::string& name, const toml::node& node) const {
    value({.name = name, .type = ParamType::Float, .range = Range{0, 3600}}, node);
    return parseNumber(text(node)).value();
  }

  glm::dvec2 pair(const std::string& name, const toml::node& node) const {
    const Value numbers = value({.name = name, .type = ParamType::Float2}, node);
    return {numbers.numbers[0], numbers.numbers[1]};
  }

  void unknown(const std::string& name, const toml::node& node, const std::vector<std::string>& known) {
    preset_.warnings.push_back(
        {locationOf(node, preset_.file),
         fmt::format("ignoring the unknown key '{}'{}", excerpt(name), suggestNearest(name, known)),
         Severity::Warning});
  }

  Preset preset_;
};

std::string formatName(const std::string& name) {
  return isIdentifier(name) ? name : tomlQuoted(name);
}

std::string formatValue(const std::string& value) {
  const auto number = parseNumber(value);
  const bool bare = value == "true" || value == "false" || (number && fmt::format("{}", *number) == value);
  return bare ? value : tomlQuoted(value);
}

std::string formatSection(std::string_view title, const Settings& settings) {
  std::string text = settings.empty() ? "" : fmt::format("\n[{}]\n", title);
  for (const auto& [name, value] : settings)
    text += fmt::format("{} = {}\n", formatName(name), formatValue(value));
  return text;
}

std::string formatAnimation(const Animation& animation) {
  if (animation.tracks.empty()) return "";
  std::string text = "\n[animation]\n";
  if (animation.seconds > 0) text += fmt::format("seconds = {}\n", animation.seconds);
  for (const auto& [name, keys] : animation.tracks) {
    text += formatName(name) + " = [\n";
    for (const AnimationKey& key : keys) {
      const std::string ease =
          key.ease == Ease::Linear
              ? ""
              : fmt::format(", ease = \"{}\"", kEaseNames.at(static_cast<std::size_t>(key.ease)));
      text += fmt::format("  {{ time = {}, value = {}{} }},\n", key.time, formatValue(key.value), ease);
    }
    text += "]\n";
  }
  return text;
}

// On Linux or on Windows.
bool isFullPath(std::string_view path) {
  return path.find_first_of("/\\") == 0 || (path.find(':') == 1 && path.find_first_of("/\\") == 2);
}

}  // namespace

std::string Preset::resolve(const std::string& path) const {
  // The preset may have come from another machine, together with its files.
  if (!file.empty() && isFullPath(path) && !isFile(path)) {
    const fs::path beside = fs::path(file).parent_path() / path.substr(path.find_last_of("/\\") + 1);
    if (isFile(beside)) return beside.string();
  }
  std::error_code missing;
  const bool startsElsewhere = path.starts_with("../") || fs::is_symlink(file, missing);
  if ((hasSuffix(file, ".png") || hasSuffix(file, ".npz")) && startsElsewhere)
    return fullPath(pathFrom(realPath(file).parent_path(), path));
  return pathFrom(fs::path(file).parent_path(), path).string();
}

std::string Preset::scenePath() const {
  return hasSuffix(scene, ".cl") ? resolve(scene) : scene;
}

Preset parsePreset(std::string_view text, const std::string& file) {
  return PresetReader(file).read(parseToml(text, file));
}

std::string formatPreset(const Preset& preset) {
  std::string text = fmt::format("version = {}\nscene = {}\n", kPresetVersion, tomlQuoted(preset.scene));
  if (!preset.title.empty()) text += fmt::format("title = {}\n", tomlQuoted(preset.title));
  if (preset.inTour) text += "tour = true\n";
  Settings picture;
  if (preset.size)
    picture = {{"width", std::to_string(preset.size->width)},
               {"height", std::to_string(preset.size->height)}};
  if (preset.samples) picture["samples"] = std::to_string(*preset.samples);
  if (preset.seed) picture["seed"] = std::to_string(*preset.seed);
  if (preset.frames) picture["frames"] = std::to_string(*preset.frames);
  if (preset.length > 0) picture["length"] = std::to_string(preset.length);
  if (preset.dt) picture["dt"] = fmt::format("{}", *preset.dt);
  if (preset.hover) picture["hover"] = fmt::format("{},{}", preset.hover->x, preset.hover->y);
  if (preset.mouse) picture["mouse"] = fmt::format("{},{}", preset.mouse->x, preset.mouse->y);
  if (!preset.snapshot.empty()) picture["snapshot"] = preset.snapshot;
  Settings zoom;
  if (preset.zoom)
    zoom = {{"height", preset.zoom->endHeight},
            {"frame", std::to_string(preset.zoom->frame)},
            {"length", std::to_string(preset.zoom->length)}};
  return text + formatSection("parameters", preset.parameters) + formatSection("view", preset.view) +
         formatAnimation(preset.animation) + formatSection("picture", picture) +
         formatSection("load", preset.loads) + formatSection("sweep", preset.sweeps) +
         formatSection("zoom", zoom) + formatSection("files", preset.digests);
}

std::string formatPresetIn(const fs::path& picture, Preset preset) {
  const Settings files = std::exchange(preset.digests, {});
  const auto fromPicture = [&](const std::string& text) {
    if (!files.contains(text)) return text;
    const fs::path file = realPath(fs::path(text).parent_path()) / fs::path(text).filename();
    return portablePath(file.lexically_proximate(realPath(picture).parent_path()));
  };
  preset.scene = fromPicture(preset.scene);
  preset.snapshot = fromPicture(preset.snapshot);
  for (auto& entry : preset.parameters) entry.second = fromPicture(entry.second);
  for (auto& entry : preset.loads) entry.second = fromPicture(entry.second);
  for (const auto& [path, digest] : files) preset.digests[fromPicture(path)] = digest;
  return formatPreset(preset);
}

std::vector<Preset> shippedPresets() {
  std::vector<Preset> presets;
  for (const EmbeddedFile& file : listEmbedded("assets/presets/"))
    presets.push_back(parsePreset(file.bytes, std::string(file.path)));
  return presets;
}

}  // namespace ks
