// The Session's opening and saving of files.
#include "base/text.h"
#include "batch/animation.h"
#include "platform/system.h"
#include "runtime/open_input.h"
#include "runtime/presets.h"
#include "viewer/session/session.h"
#include "viewer/session/thumbnails.h"

namespace ks {
namespace {

// A picture stays open from one filter to the next.
void keepPictureOpen(const Controls& before, Controls& next) {
  const SceneSpec& opened = next.scene->spec;
  if (opened.screen.size.empty()) return;
  for (const auto& [name, text] : before.settings) {
    const ParamSpec* param = findNamed(opened.params, name);
    if (param && param == parameterThatOpens(opened, text)) next.settings.emplace(name, text);
  }
}

}  // namespace

void Session::open(const std::string& input) {
  notices.attempt([&] {
    if (!isFile(input) && std::erase(ui.settings.recent, input) > 0)
      reject({input}, "the file is gone, so it is no longer among the recent ones");
    if (isPackedScene(input)) {
      if (!toTrust.emplace(PackedScene(input)).holdsCode()) trust();
      return;
    }
    Controls& controls = playback.controls();
    const Preset preset = openInput(input, controls.scene.get());
    const bool isDataForThisScene = preset.file.empty() && !preset.parameters.empty() &&
                                    preset.scene == controls.scene->reference() && preset.view.empty();
    if (isDataForThisScene) {
      for (const auto& [name, text] : preset.parameters) controls.set(name, text);
    } else if (!tryToOpen(preset)) {
      return;
    }
    remember(input);
  });
}

void Session::open(const Preset& preset) {
  tryToOpen(preset);
}

bool Session::tryToOpen(const Preset& preset) try {
  Controls next = playback.controls();
  for (const Diagnostic& warning : applyPreset(preset, next)) notices.add(noticeOf(warning));
  for (const Diagnostic& warning : changedFiles(preset, *next.scene)) notices.add(noticeOf(warning));
  checkAnimation(preset.animation, next, preset.file);
  if (isOwnGalleryFile(preset.file) && !isFile(thumbnailOf(preset.file)))
    exports.orderThumbnail(preset.file, next);
  Controls before = playback.controls();
  if (!pictureToPassOn_.empty())
    before.settings = {{parameterThatOpens(playback.spec(), ".png")->name, pictureToPassOn_.string()}};
  if (preset.file.empty() || !pictureToPassOn_.empty()) keepPictureOpen(before, next);

  if (!exports.keepUnsavedKeys()) return false;
  ui.showsGallery = ui.pictureHasKeys = false;
  ui.photoZoom = {};
  toResume.reset();
  presetInput.clear();
  course.leave();
  editor.state = {};
  editor.code.follow(*next.scene);
  playback.catchUpWith(preset);
  animator.open(preset.animation, preset.snapshot.empty());
  ui.showsTimeline |= animator.hasKeys();
  play(next);
  return true;
} catch (const std::exception& error) {
  notices.add(noticeOf(error));
  return false;
}

void Session::remember(const std::string& input) {
  presetInput = isFile(input) ? fullPath(input) : input;
  if (!isFile(input)) return;
  ui.settings.noteOpened(presetInput);
  if (isSceneOrPreset(input) && !isFile(thumbnailOf(input)))
    exports.orderThumbnail(presetInput, playback.controls());
  refreshLibrary();
}

void Session::trust() {
  const PackedScene packed = std::exchange(toTrust, std::nullopt).value();
  notices.attempt([&] {
    const Preset preset = packed.unpack();
    if (tryToOpen(preset)) remember(preset.file);
  });
}

void Session::passPictureOn() {
  notices.attempt([&] {
    pictureToPassOn_ = exports.saveAsInput();
    ui.showsGallery = true;
    ui.galleryCategory = "Photos";
  });
}

void Session::newScene() {
  notices.attempt([&] {
    const fs::path path = unusedPath(ensureFolder(userFolder(UserFolder::Data) / "scenes") / "untitled.cl");
    writeFile(path, SourceFile::fromEmbedded("kernels/template.cl").text);
    open(path.string());
    ui.show(Tool::Editor);
    editor.state.hasFocus = true;
  });
}

void Session::browseToOpen() {
  std::vector<std::string> endings{".cl",  ".toml",  ".ksz", ".npz", ".png", ".jpg", ".jpeg", ".kfr",
                                   ".rle", ".cells", ".csv", ".tsv", ".npy", ".map", ".gpl"};
  browser.emplace(FileBrowser::Request{FileBrowser::Purpose::Open, "Open",
                                       ui.settings.recent.empty() ? "" : ui.settings.recent[0], endings,
                                       [this](const fs::path& path) { open(path.string()); }});
}

void Session::browseToSaveAs() {
  if (course.classroom) return notices.add({"An answer keeps the name of its lesson"});
  const SourceFile& file = editor.code.documents.front().saved;
  const fs::path start =
      file.embedded || isOwnGalleryFile(file.path) ? fs::path(file.path).filename() : fs::path(file.path);
  const auto save = [this](const fs::path& path) {
    editor.code.saveAs(path);
    ui.settings.noteOpened(fullPath(path));
    notices.add({"Saved " + path.string()});
  };
  browser.emplace(
      FileBrowser::Request{FileBrowser::Purpose::Save, "Save the scene as", start, {".cl"}, save});
}

void Session::browseToSaveSimulation() {
  const auto save = [this](const fs::path& path) {
    exports.saveSimulation(path);
    ui.settings.noteOpened(fullPath(path));
  };
  browser.emplace(FileBrowser::Request{FileBrowser::Purpose::Save,
                                       "Save the simulation as it stands",
                                       unusedPath(playback.controls().scene->name + ".npz"),
                                       {".npz"},
                                       save});
}

void Session::acceptBrowser() {
  const std::optional<fs::path> chosen = browser->choose();
  if (!chosen) return;
  const auto onChosen = std::exchange(browser, std::nullopt)->request().onChosen;
  notices.attempt([&] { onChosen(*chosen); });
}

}  // namespace ks
