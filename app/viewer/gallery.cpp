#include "viewer/gallery.h"

#include <algorithm>

#include "base/embedded.h"
#include "inputs/picture.h"
#include "scene/scene.h"

namespace ks {
namespace {

using Shelf = GalleryEntry::Shelf;

std::shared_ptr<const GlTexture> loadThumbnail(const std::string& name) {
  const auto bytes = findEmbedded(fmt::format("assets/thumbnails/{}.jpg", name));
  if (!bytes) return nullptr;
  const Picture picture = decodePicture(*bytes, name);
  std::vector<std::uint8_t> rgba(picture.rgba.size());
  std::ranges::transform(picture.rgba, rgba.begin(), [](std::uint16_t value) { return value >> 8; });
  auto texture = std::make_shared<GlTexture>(picture.size);
  texture->upload(rgba.data());
  return texture;
}

std::vector<fs::path> filesUnder(const fs::path& folder, std::string_view suffix) {
  std::vector<fs::path> found;
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(folder, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    if (hasSuffix(entry->path(), suffix)) found.push_back(entry->path());
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

const std::vector<GalleryEntry>& Gallery::entries() {
  if (!entries_.empty()) return entries_;
  std::vector<std::string> scenes = shippedSceneNames();
  std::stable_partition(scenes.begin(), scenes.end(),
                        [](const std::string& name) { return name == kFirstScene; });
  for (const std::string& name : scenes)
    entries_.push_back({Shelf::Scenes, name, name, loadScene(name)->spec.summary, loadThumbnail(name)});
  for (const Preset& preset : shippedPresets()) {
    const std::string name = fs::path(preset.file).stem().string();
    entries_.push_back({Shelf::Presets, name, preset.title.empty() ? name : preset.title,
                        "kernelscope " + name, loadThumbnail(name)});
  }
  const fs::path own = userFolder(UserFolder::Data);
  for (const fs::path& path : filesUnder(own / "scenes", ".cl")) {
    entries_.push_back({Shelf::Yours, path.string(), path.lexically_relative(own / "scenes").string(),
                        path.string(), loadThumbnail(path.stem().string())});
  }
  for (const fs::path& path : filesUnder(own / "presets", ".toml")) {
    const std::string stem = path.stem().string();
    auto thumbnail = loadThumbnail(stem);
    entries_.push_back({Shelf::Yours, path.string(), path.filename().string(), path.string(),
                        thumbnail ? thumbnail : loadThumbnail(stem.substr(0, stem.rfind('-')))});
  }
  return entries_;
}

}  // namespace ks
