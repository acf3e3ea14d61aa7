#include "viewer/session/exports.h"

#include <kernelscope/npy.h>

#include "deep_zoom/location_file.h"
#include "formats/jpeg_writer.h"
#include "platform/system.h"
#include "runtime/packed_scene.h"
#include "runtime/presets.h"
#include "viewer/session/file_browser.h"
#include "viewer/session/library.h"
#include "viewer/session/thumbnails.h"

namespace ks {

namespace {

fs::path lastWorkFile(const char* ending) {
  return userFolder(UserFolder::State) / (std::string("last") + ending);
}

}  // namespace

std::optional<fs::path> lastWork() {
  for (const char* ending : {".npz", ".toml"}) {
    if (isFile(lastWorkFile(ending))) return lastWorkFile(ending);
  }
  return std::nullopt;
}

void Exports::savePicture() {
  notices_.attempt([&] { savePictureAs(newOutputPath(".png"), true); });
}

void Exports::savePictureAs(const fs::path& path, bool needsNewName) {
  playback_.renderer.perform([this, path, needsNewName](PlayerHost& host) {
    // An earlier request may have been waiting for the same name.
    const fs::path file = needsNewName ? unusedPath(path) : path;
    if (isJpegName(file))
      writeJpeg(file, host.call(ReadPicture{}));
    else
      writePng(file, host.call(ReadPicture{Alpha::Keep}),
               formatPresetIn(file, playback_.renderer.presetOf(host.status())));
    return "Saved " + file.string();
  });
}

Preset Exports::presetOfSettings() const {
  if (!playback_.status.configuration) throw std::runtime_error("no scene is playing");
  Preset preset = presetOf(*playback_.status.configuration);
  preset.animation = animator_.animation;
  for (const BufferFile& load : playback_.request.catchUpLoads)
    preset.loads[load.buffer] = fullPath(load.path);
  return preset;
}

std::string Exports::savePreset(const std::string& title) {
  fs::path path;
  notices_.attempt([&] {
    Preset preset = presetOfSettings();
    preset.title = title;
    path = saveOwnPreset(preset);
    animator_.noteSaved();
    thumbnailOrder_.reset();
    playback_.renderer.perform([path](PlayerHost& host) {
      saveThumbnail(path, host.call(ReadPicture{}));
      return "Saved " + path.string();
    });
  });
  return path.string();
}

bool Exports::keepUnsavedKeys() try {
  if (!animator_.hasUnsavedKeys()) return true;
  animator_.noteSaved();
  Preset preset = presetOfSettings();
  preset.title = fs::path(preset.scene).stem().string() + ", as you left it";
  saveOwnPreset(preset);
  notices_.add({fmt::format("Your keys are in the gallery, as '{}'", preset.title)});
  return true;
} catch (const std::exception& error) {
  notices_.add(
      {"Your keys could not be kept, and go if you leave this scene: " + noticeOf(error).text, true});
  return false;
}

void Exports::saveSimulation(const fs::path& path) {
  playback_.renderer.perform([this, path, animation = animator_.animation](PlayerHost& host) {
    Preset preset = playback_.renderer.presetOfSnapshot(host.status());
    preset.animation = animation;
    writeSnapshot(path, preset, host.call(TakeSnapshot{}));
    return "Saved " + path.string();
  });
}

void Exports::saveForNextTime() try {
  constexpr std::chrono::seconds kPatience(3);
  const PlayerStatus& status = playback_.status;
  if (!status.configuration) return;
  ensureFolder(userFolder(UserFolder::State));
  writeFile(lastWorkFile(".toml"), formatPreset(presetOfSettings()), Flush::ToSystem);
  const bool hasState = status.usage.moves || status.usage.takesPointer();
  if (hasState && !playback_.isHalted() && isSmallEnoughToKeep(*status.configuration)) {
    auto state = playback_.renderer.ask([this](PlayerHost& host) {
      return std::pair(playback_.renderer.presetOfSnapshot(host.status()), host.call(TakeSnapshot{}));
    });
    if (state.wait_for(kPatience) == std::future_status::ready) {
      auto [preset, snapshot] = state.get();
      preset.animation = animator_.animation;
      return writeSnapshot(lastWorkFile(".npz"), preset, snapshot);
    }
  }
  fs::remove(lastWorkFile(".npz"));  // it would be offered before the newer preset
} catch (const std::exception& error) {
  fmt::print(stderr, "Your place is not kept for next time: {}\n", noticeOf(error).text);
}

fs::path Exports::saveAsInput() {
  fs::path path = unusedPath(ensureFolder(userFolder(UserFolder::Data) / "filtered"),
                             playback_.controls().scene->name, ".png");
  playback_.renderer.perform([path](PlayerHost& host) {
    writePng(path, host.call(ReadPicture{Alpha::Keep}));
    return std::string("Choose the filter that this picture goes on to");
  });
  return path;
}

void Exports::prepareOrder(ExportOrder::Kind kind) {
  notices_.attempt([&] {
    const SceneSpec& spec = playback_.spec();
    if (order.folder.empty()) order.folder = usualOutputFolder().string();
    if (std::exchange(order.kind, kind) != kind) order.format = 0;
    order.size = spec.screen.size.empty() ? playback_.controls().size : playback_.canvas();
    order.samples = std::clamp(spec.samples, 1, kind == ExportOrder::Kind::Picture ? 16 : 4);
    order.seconds = animator_.length();
    order.name = unusedPath(order.folder, playback_.controls().scene->name, order.endings().at(order.format))
                     .stem()
                     .string();
  });
}

void Exports::startOrder() {
  notices_.attempt([&] {
    Preset preset = presetOfSettings();
    const PlayerStatus& status = playback_.status;
    if (order.kind == ExportOrder::Kind::Packed) {
      // What was chosen to suit this device would not suit a friend's.
      preset.parameters = status.configuration->controls.settings;
      packScene(order.path().string(), *status.configuration->controls.scene, preset);
      return notices_.add({"Saved " + order.path().string()});
    }
    // A simulation's state fits no other size, so its own picture is the only one that is just as the user
    // left it.
    if (order.kind == ExportOrder::Kind::Picture && status.usage.moves && order.size == playback_.canvas())
      return savePictureAs(order.path(), false);
    Preset shown = status.preset();
    shown.animation = preset.animation;
    shown.loads = preset.loads;
    if (!status.usage.moves) shown.frames = 1;
    job.emplace(order, shown, playback_.controls().device, program_);
  });
}

bool Exports::update() {
  takeThumbnailWhenDue();
  if (!job) return false;
  const std::optional<double> before = job->progress();
  const std::optional<Notice> outcome = job->poll();
  if (!outcome) return job->progress() != before;
  notices_.add(*outcome);
  job.reset();
  return true;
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
  return unusedPath(usualOutputFolder(), playback_.controls().scene->name, ending);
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
