#include "viewer/session/exports.h"

#include <kernelscope/npy.h>

#include "deep_zoom/location_file.h"
#include "platform/system.h"
#include "runtime/presets.h"
#include "viewer/session/thumbnails.h"

namespace ks {

void Exports::savePicture() {
  notices_.attempt([&] {
    playback_.renderer.perform([this, path = newOutputPath(".png")](PlayerHost& host) {
      const fs::path free = unusedPath(path);  // an earlier request may have been waiting for the same name
      const Bitmap picture = host.call(ReadPicture{Alpha::Keep});
      writePng(free, picture, formatPresetIn(free, playback_.renderer.presetOf(host.status())));
      return "Saved " + free.string();
    });
  });
}

void Exports::savePreset() {
  if (!playback_.status.configuration) return;
  notices_.attempt([&] {
    const fs::path path = unusedPath(ensureFolder(userFolder(UserFolder::Data) / "presets") /
                                     (playback_.controls().scene->name + ".toml"));
    writeFile(path, formatPreset(presetOf(*playback_.status.configuration)));
    thumbnailOrder_.reset();
    playback_.renderer.perform([path](PlayerHost& host) {
      saveThumbnail(path, host.call(ReadPicture{}));
      return "Saved " + path.string();
    });
  });
}

void Exports::takeThumbnailWhenDue() {
  constexpr double kSettledMs = 1500;
  if (!thumbnailOrder_) return;
  const Controls& ordered = thumbnailOrder_->controls;
  const Controls* shown = playback_.playing();
  if (!shown || shown->scene != ordered.scene || shown->settings != ordered.settings ||
      shown->view != ordered.view || playback_.status.progress.samples == 0)
    thumbnailOrder_->playing = {};
  if (thumbnailOrder_->playing.elapsedMs() < kSettledMs) return;
  playback_.renderer.ask(
      [file = thumbnailOrder_->file](PlayerHost& host) { saveThumbnail(file, host.call(ReadPicture{})); });
  thumbnailOrder_.reset();
}

void Exports::saveBuffer(const std::string& name) {
  notices_.attempt([&] {
    playback_.renderer.perform([name, path = newOutputPath("-" + name + ".npy")](PlayerHost& host) {
      const fs::path free = unusedPath(path);
      writeNpy(free, host.call(ReadBuffer{name}));
      return "Saved " + free.string();
    });
  });
}

void Exports::saveTrace() {
  notices_.attempt([&] {
    const fs::path path = newOutputPath("-trace.json");
    writeTrace(path, playback_.history.recentFrames());
    notices_.add({fmt::format("Saved {}; Perfetto opens it", path.string())});
  });
}

void Exports::saveLocation(const std::string& ending) {
  if (!playback_.status.configuration || !playback_.status.configuration->controls.view.deep) return;
  notices_.attempt([&] {
    const fs::path path = newOutputPath(ending);
    writeLocation(path, playback_.status.configuration->controls.view,
                  playback_.status.configuration->parameters, playback_.canvas());
    notices_.add({"Saved " + path.string()});
  });
}

void Exports::toggleRecording() {
  notices_.attempt([&] {
    playback_.request.recordTo = playback_.request.recordTo.empty() ? newOutputPath(".mp4") : fs::path();
  });
}

fs::path Exports::newOutputPath(const std::string& ending) const {
  const fs::path folder = canMakeFoldersIn(fs::current_path())
                              ? fs::current_path()
                              : ensureFolder(userFolder(UserFolder::Data) / "saved");
  return unusedPath(folder, playback_.controls().scene->name, ending);
}

std::string Exports::renderCommandLine() const {
  const PlayerStatus& status = playback_.status;
  if (!status.configuration) return "";
  Preset preset = status.preset();
  if (!status.usage.moves) preset.frames = 1;
  if (!status.usage.takesPointer()) preset.hover.reset();
  return commandLineFor(preset, *status.configuration->controls.scene);
}

}  // namespace ks
