#include "scene/scene.h"

#include <algorithm>
#include <span>

#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"
#include "scene/filter_chain.h"
#include "scene/scene_parser.h"

namespace ks {
namespace {

constexpr std::string_view kSceneFolder = "kernels/scenes/";

}  // namespace

std::string Scene::reference() const {
  return file().embedded ? name : fs::absolute(file().path).lexically_normal().string();
}

std::vector<std::string> shippedSceneNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : listEmbedded(kSceneFolder)) {
    if (file.path.ends_with(".cl")) names.push_back(fs::path(file.path).stem().string());
  }
  std::ranges::sort(names);
  return names;
}

ScenePtr makeScene(const SourceFile& file) {
  SourceText source(file);
  std::optional<FilterChain> chain = asFilterChain(source);
  SceneSpec spec = chain ? std::move(chain->spec) : parseScene(file.text, file.path);
  if (chain) source = SourceText(file, chain->preludes);
  return std::make_shared<const Scene>(
      Scene{fs::path(file.path).stem().string(), std::move(source), std::move(spec)});
}

ScenePtr makeScene(const SourceFile& code, const SourceFile& declarations) {
  SceneSpec spec = parseScene(declarations.text, declarations.path);
  SourceText source(code);
  return std::make_shared<const Scene>(
      Scene{fs::path(code.path).stem().string(), std::move(source), std::move(spec), declarations});
}

void copyScene(const Scene& scene, const std::string& path) {
  const fs::path home = fs::path(scene.file().path).parent_path();
  for (const SourceFile& include : std::span(scene.source.files()).subspan(1)) {
    if (include.embedded && include.path.starts_with("kernels/include/")) continue;
    const fs::path target = fs::absolute(path).parent_path() /
                            fs::absolute(include.path).lexically_relative(fs::absolute(home / "."));
    if (isFile(target) && readTextFile(target) == include.text) continue;
    if (isFile(target))
      reject({target.string()}, "the scene needs its own file of this name; copy it into another folder");
    writeFile(ensureFolder(target.parent_path()) / target.filename(), include.text);
  }
  writeFile(path, scene.file().text);
}

ScenePtr loadScene(const std::string& nameOrPath) {
  if (hasSuffix(nameOrPath, ".cl")) return makeScene(SourceFile::fromDisk(nameOrPath));
  const std::string path = fmt::format("{}{}.cl", kSceneFolder, lowercase(nameOrPath));
  if (!findEmbedded(path)) {
    reject({}, "there is no scene '{}'{}", excerpt(nameOrPath),
           suggestOrList(nameOrPath, shippedSceneNames()));
  }
  return makeScene(SourceFile::fromEmbedded(path));
}

}  // namespace ks
