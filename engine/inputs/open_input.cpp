#include "inputs/open_input.h"

#include <algorithm>

#include "base/file_start.h"
#include "base/text.h"
#include "inputs/deep/location.h"
#include "inputs/picture_decoders.h"
#include "inputs/png_writer.h"

namespace ks {
namespace {

Preset openNamed(const std::string& input) {
  std::vector<std::string> names = shippedSceneNames();
  if (std::ranges::count(names, lowercase(input)) > 0) return {.scene = lowercase(input)};
  for (const Preset& preset : shippedPresets()) {
    if (names.emplace_back(fs::path(preset.file).stem().string()) == lowercase(input)) return preset;
  }
  if (input.find_first_of("./") != std::string::npos) readFile(input);  // it says why there is no such file
  const std::string nearest = suggestNearest(input, names);
  reject({}, "there is no scene '{}'{}", excerpt(input),
         nearest.empty() ? "; 'kernelscope scenes' lists them" : nearest);
}

Preset openData(const std::string& path, const Scene* current) {
  std::vector<ScenePtr> shipped;
  for (const std::string& name : shippedSceneNames()) shipped.push_back(loadScene(name));
  std::vector<const Scene*> scenes(current ? 1 : 0, current);
  for (const ScenePtr& scene : shipped) scenes.push_back(scene.get());
  // `opens=*` takes the files that no other scene does.
  for (const std::string& name : {path, std::string("*")}) {
    for (const Scene* scene : scenes) {
      if (const ParamSpec* param = parameterThatOpens(scene->spec, name))
        return {.scene = scene->reference(), .parameters = {{param->name, path}}};
    }
  }
  reject({path}, "no scene opens this kind of file");
}

// We write it before the pixels, which may be too many to read. Another program may have moved it behind
// them.
std::optional<std::string> presetInPicture(const std::string& path) {
  const std::string start = readFileStart(path);
  if (auto carried = findPngPreset(start)) return carried;
  requirePictureFits(start, {path});
  return findPngPreset(readFile(path));
}

}  // namespace

const ParamSpec* parameterThatOpens(const SceneSpec& spec, const std::string& path) {
  for (const ParamSpec& param : spec.params) {
    if (std::ranges::any_of(param.opens, [&](const std::string& ending) { return hasSuffix(path, ending); }))
      return &param;
  }
  return nullptr;
}

Preset openInput(const std::string& input, const Scene* current) {
  if (!isFile(input) || std::ranges::count(shippedSceneNames(), input) > 0) return openNamed(input);
  if (hasSuffix(input, ".cl")) return {.scene = input};
  if (isLocationFile(input)) return readLocation(input);
  if (hasSuffix(input, ".toml")) return parsePreset(readFile(input, kSceneFileLimit), input);
  if (hasSuffix(input, ".png")) {
    if (const auto carried = presetInPicture(input)) return parsePreset(*carried, input);
  }
  return openData(input, current);
}

}  // namespace ks
