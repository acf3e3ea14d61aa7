#include "runtime/open_input.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "deep_zoom/location_file.h"
#include "formats/picture_decoders.h"
#include "formats/png_writer.h"
#include "platform/files.h"
#include "runtime/packed_scene.h"
#include "runtime/snapshot.h"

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

// Kinds of file that people bring, by their endings. Left to `opens=*`, they would get an error about bodies.
void refuseUnreadFormat(const std::string& path) {
  struct Formats {
    std::string_view endings;
    std::string_view name;
    std::string_view advice;
  };
  constexpr std::string_view kAsLife = "save the pattern as .rle or .cells";
  constexpr std::string_view kAsTable = "save a table of bodies as .csv or .npy";
  constexpr std::string_view kAsLocation = "locations are read from .kfr and .f3.toml";
  constexpr auto kUnread = std::to_array<Formats>({
      {".mc .mc.gz", "Golly's macrocell patterns", kAsLife},
      {".lif .life", "Life 1.05 and 1.06 patterns", kAsLife},
      {".webp", "WebP pictures", "save it as PNG or JPEG"},
      {".gif .bmp .tif .tiff .heic .heif .avif .jxl .exr .hdr .tga .psd .svg .ppm .pgm .dng .dcm .fits",
       "pictures of this format", "save it as PNG or JPEG"},
      {".wav .mp3 .flac .ogg .opus .m4a", "sound files", ""},
      {".mp4 .mov .mkv .webm .avi", "videos", ""},
      {".zip .gz .tgz .bz2 .xz .zst .7z .rar .tar", "archives", "unpack it first"},
      {".par .frm", "Fractint's parameters and formulas", kAsLocation},
      {".upr .ufm", "Ultra Fractal's parameters and formulas", kAsLocation},
      {".kfb .kfp", "Kalles Fraktaler's maps and palettes", kAsLocation},
      {".flame .flam3", "flam3 and Apophysis flames", "the scene 'flame' makes its own"},
      {".xlsx .xls .ods .numbers", "spreadsheets", kAsTable},
      {".json .xml .h5 .hdf5 .parquet .mat", "data of this format", kAsTable},
      {".obj .stl .ply .glb .gltf", "meshes", ""},
      {".glsl .frag .hlsl .wgsl .metal .cu .h .c .cpp", "code other than OpenCL C scenes, which end in .cl",
       ""},
      {".pdf .doc .docx", "documents", ""},
  });
  for (const auto& [endings, name, advice] : kUnread) {
    for (const std::string_view ending : split(endings, ' ')) {
      if (hasSuffix(path, ending))
        reject({path}, "Kernelscope does not read {} ({}){}{}", name, ending, advice.empty() ? "" : "; ",
               advice);
    }
  }
}

Preset openData(const std::string& path, const Scene* current) {
  std::vector<ScenePtr> shipped;
  for (const std::string& name : shippedSceneNames()) shipped.push_back(loadScene(name));
  std::vector<const Scene*> scenes(current ? 1 : 0, current);
  for (const ScenePtr& scene : shipped) scenes.push_back(scene.get());
  // `opens=*` takes the files that no other scene does.
  for (const std::string& name : {path, std::string("*")}) {
    for (const Scene* scene : scenes) {
      if (name == "*" && scene->file().embedded) refuseUnreadFormat(path);
      if (const ParamSpec* param = parameterThatOpens(scene->spec, name))
        return {.scene = scene->reference(), .parameters = {{param->name, path}}};
    }
  }
  reject({path}, "no scene opens this kind of file");
}

// It goes on from the saved state, so whatever led there is history, and the scene may have been edited
// since.
Preset openSnapshot(const std::string& path) {
  Preset preset = readSnapshotPreset(path);
  preset.snapshot = fs::path(path).filename().string();
  if (fs::is_symlink(path)) preset.snapshot = fullPath(path);
  preset.frames.reset();
  preset.loads.clear();
  preset.sweeps.clear();
  preset.digests.clear();
  return preset;
}

Preset openPacked(const std::string& path) {
  const PackedScene packed(path);
  if (packed.holdsCode())
    reject({path},
           "this file holds code, which would run with your rights. If you trust its sender, open it in the "
           "window or give --trust");
  return packed.unpack();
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
  if (hasSuffix(input, ".npz")) return openSnapshot(input);
  if (isPackedScene(input)) return openPacked(input);
  if (isLocationFile(input)) return readLocation(input);
  if (hasSuffix(input, ".toml")) return parsePreset(readFile(input, kSceneFileLimit), input);
  if (hasSuffix(input, ".png")) {
    if (const auto carried = presetInPicture(input)) return parsePreset(*carried, input);
  }
  return openData(input, current);
}

}  // namespace ks
