#include "runtime/packed_scene.h"

#include <algorithm>

#include "base/digest.h"
#include "base/text.h"
#include "formats/zip_writer.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {
namespace {

constexpr const char* kPackedPreset = "preset.toml";

// The scene's own files, and the data that its declarations name, from the deepest folder that holds them
// all.
std::map<std::string, std::string> codeFilesOf(const Scene& scene, Preset& preset) {
  std::map<std::string, std::string> byPath;
  for (const SourceFile& file : scene.files()) {
    if (!file.embedded) byPath[fullPath(file.path)] = file.text;
  }
  for (const ParamSpec& param : scene.spec.params) {
    if (param.type == ParamType::File && !scene.file().embedded && !preset.parameters.contains(param.name) &&
        isFile(param.initial.text))
      byPath[fullPath(param.initial.text)] = readFile(param.initial.text, kMostBytesUnzipped);
  }
  fs::path root = fs::path(scene.reference()).parent_path();
  for (const auto& entry : byPath) {
    while (leadsOutside(fs::path(entry.first).lexically_relative(root))) {
      if (root == root.parent_path())
        reject({entry.first}, "this file is on another drive than its scene; move it beside that");
      root = root.parent_path();
    }
  }
  const auto nameOf = [&](const std::string& path) {
    return portablePath("code" / fs::path(path).lexically_relative(root));
  };
  preset.scene = scene.file().embedded ? scene.name : nameOf(scene.reference());
  std::map<std::string, std::string> files;
  for (auto& [path, bytes] : byPath) files[nameOf(path)] = std::move(bytes);
  return files;
}

}  // namespace

bool isPackedScene(const std::string& name) {
  return hasSuffix(name, ".ksz");
}

void packScene(const std::string& path, const Scene& scene, Preset preset) {
  std::map<std::string, std::string> files = codeFilesOf(scene, preset);
  const auto takeData = [&](const std::string& owner, std::string& file) {
    if (file.empty()) return;
    const std::string name = fmt::format("data/{}/{}", owner, fs::path(file).filename().string());
    files[name] = readFile(std::exchange(file, name), kMostBytesUnzipped);
  };
  for (auto& [name, text] : preset.parameters) {
    if (findNamed(scene.spec.params, name)->type == ParamType::File) takeData(name, text);
  }
  for (auto& [buffer, file] : preset.loads) takeData("load-" + buffer, file);
  takeData("saved-state", preset.snapshot);
  preset.digests.clear();
  files[kPackedPreset] = formatPreset(preset);

  std::uint64_t total = 0;
  ZipWriter zip(path);
  for (const auto& [name, bytes] : files) {
    if ((total += bytes.size()) > kMostBytesUnzipped)
      reject({path}, "the scene and its data are more than the limit of {}", formatBytes(kMostBytesUnzipped));
    zip.add(name, {bytes});
  }
  zip.commit();
}

PackedScene::PackedScene(const std::string& path) : path_(path) {
  const std::string bytes = readFile(path, 2 * kMostBytesUnzipped);
  digest_ = digestOf(bytes).substr(0, 8);
  files_ = unzip(bytes, path);
  const ZippedFile* preset = findNamed(files_, kPackedPreset);
  if (!preset) reject({path}, "this is no packed scene: it holds no {}", kPackedPreset);
  preset_ = parsePreset(preset->bytes, fmt::format("{}/{}", path, kPackedPreset));
  std::vector<std::string> named = fileNames();
  named.insert(named.end(), {preset_.scene, preset_.snapshot});
  for (const auto& entry : preset_.loads) named.push_back(entry.second);
  for (const auto& entry : preset_.digests) named.push_back(entry.first);
  // Code can read what it likes, which is why it needs trust.
  for (const ParamSpec& param :
       holdsCode() ? std::vector<ParamSpec>() : loadScene(preset_.scene)->spec.params) {
    if (param.type == ParamType::File && preset_.parameters.contains(param.name))
      named.push_back(preset_.parameters.at(param.name));
  }
  // On Windows, a colon leads to another drive.
  for (const std::string& name : named) {
    if (!name.empty() &&
        (leadsOutside(normalPath(pathFrom("", name))) || name.find(':') != std::string::npos))
      reject({path}, "it names a path outside itself: '{}'", excerpt(name));
  }
}

bool PackedScene::holdsCode() const {
  return std::ranges::count(shippedSceneNames(), preset_.scene) == 0 ||
         std::ranges::any_of(files_, [](const ZippedFile& file) { return hasSuffix(file.name, ".cl"); });
}

std::vector<std::string> PackedScene::fileNames() const {
  return namesOf(files_);
}

Preset PackedScene::unpack() const {
  const fs::path folder = userFolder(UserFolder::Data) / "received" /
                          fmt::format("{}-{}", fs::path(path_).stem().string(), digest_);
  const auto place = [&](const ZippedFile& file) {
    const fs::path target = folder / file.name;
    if (!isFile(target)) writeFile(ensureFolder(target.parent_path()) / target.filename(), file.bytes);
  };
  // The preset that was looked at comes first, or another spelling of its name could take its place.
  place(*findNamed(files_, kPackedPreset));
  std::ranges::for_each(files_, place);
  const std::string preset = (folder / kPackedPreset).string();
  return parsePreset(readFile(preset, kSceneFileLimit), preset);
}

}  // namespace ks
