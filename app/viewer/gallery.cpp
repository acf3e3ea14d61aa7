#include "viewer/gallery.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/embedded.h"
#include "formats/picture.h"
#include "platform/system.h"
#include "scene/scene.h"
#include "viewer/session/thumbnails.h"

namespace ks {
namespace {

using Shelf = GalleryEntry::Shelf;

std::shared_ptr<const GlTexture> textureOf(const Picture& picture) {
  std::vector<std::uint8_t> rgba(picture.rgba.size());
  std::ranges::transform(picture.rgba, rgba.begin(), [](std::uint16_t value) { return value >> 8; });
  auto texture = std::make_shared<GlTexture>(picture.size);
  texture->upload(rgba.data());
  return texture;
}

std::shared_ptr<const GlTexture> loadThumbnail(const std::string& name) {
  const auto bytes = findEmbedded(fmt::format("assets/thumbnails/{}.jpg", name));
  return bytes ? textureOf(decodePicture(*bytes, name)) : nullptr;
}

std::shared_ptr<const GlTexture> loadOwnThumbnail(const fs::path& file) try {
  return textureOf(readPicture(thumbnailOf(file)));
} catch (const InputError&) {
  return nullptr;  // it gets one when it is next opened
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
                        path.string(), loadOwnThumbnail(path)});
  }
  for (const fs::path& path : filesUnder(own / "presets", ".toml")) {
    entries_.push_back(
        {Shelf::Yours, path.string(), path.filename().string(), path.string(), loadOwnThumbnail(path)});
  }
  return entries_;
}

}  // namespace ks
