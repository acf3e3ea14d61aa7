#include "scene/scene.h"

#include <algorithm>
#include <span>

#include "base/embedded.h"
#include "base/text.h"
#include "code/tokenizer.h"
#include "code/type_outline.h"
#include "platform/files.h"
#include "scene/filter_chain.h"
#include "scene/scene_parser.h"

namespace ks {
namespace {

constexpr std::string_view kSceneFolder = "kernels/scenes/";

// The source again, after the `preludes` and, if it uses them, our stand-ins for the integer image calls.
SourceText withPreludes(SourceText source, const SceneSpec& spec, std::vector<SourceFile> preludes) {
  const auto hasImagesOf = [&](bool floats) {
    return std::ranges::any_of(spec.buffers, [&](const BufferSpec& buffer) {
      return buffer.type.image && buffer.type.isFloating() == floats;
    });
  };
  if (hasImagesOf(true) &&
      namesAny(source.text(), {"read_imagei", "read_imageui", "write_imagei", "write_imageui"})) {
    if (hasImagesOf(false)) preludes.push_back(SourceFile::fromEmbedded("kernels/include/integer_images.h"));
    preludes.push_back(SourceFile::fromEmbedded("kernels/include/filter_chain_bytes.h"));
  }
  if (preludes.empty()) return source;
  return SourceText(source.files().front(), preludes, finderAmong(source.files()));
}

}  // namespace

std::vector<SourceFile> Scene::files() const {
  std::vector<SourceFile> all = source.files();
  for (const DrawShaders& pair : shaders) {
    for (const SourceText* shader : {&pair.vertex, &pair.fragment}) {
      for (const SourceFile& part : shader->files()) {
        if (std::ranges::count(all, part.path, &SourceFile::path) == 0) all.push_back(part);
      }
    }
  }
  return all;
}

std::string Scene::reference() const {
  return file().embedded ? name : fullPath(file().path);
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
  return makeScene(file, std::nullopt);
}

ScenePtr makeScene(const SourceFile& code, const std::optional<SourceFile>& borrowed,
                   const FileFinder& find) {
  SourceText source(code, {}, find);
  const SourceFile& declarations = borrowed ? *borrowed : code;
  std::optional<FilterChain> chain = borrowed ? std::nullopt : asFilterChain(source);
  SceneSpec spec =
      chain ? std::move(chain->spec) : parseScene(declarations.text, declarations.path, source.text());
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.type.isUnmeasured()) requireNoPointer(source, buffer.type.ownName);
  }
  source = withPreludes(std::move(source), spec, chain ? chain->preludes : std::vector<SourceFile>());
  std::vector<DrawShaders> shaders = loadShaders(spec, declarations, find);
  return std::make_shared<const Scene>(Scene{fs::path(code.path).stem().string(), std::move(source),
                                             std::move(spec), borrowed, std::move(shaders)});
}

ScenePtr remakeScene(const std::vector<SourceFile>& files, const std::optional<SourceFile>& borrowed) {
  return makeScene(files.at(0), borrowed, finderAmong(files));
}

void copyScene(const Scene& scene, const std::string& path) {
  const fs::path home = fs::path(scene.file().path).parent_path();
  const std::vector<SourceFile> files = scene.files();
  for (const SourceFile& include : std::span(files).subspan(1)) {
    if (isShippedHeader(include)) continue;
    const fs::path target = absolutePath(path).parent_path() /
                            absolutePath(include.path).lexically_relative(absolutePath(home / "."));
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
