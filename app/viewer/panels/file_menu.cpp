// The File menu, and the scene's presets.
#include <algorithm>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawRecentFiles(Workspace& workspace) {
  const bool isOpen = ImGui::BeginMenu("Recent", !workspace.ui.settings.recent.empty());
  if (!isOpen) return ui::name("Recent");
  for (const std::string& path : std::vector(workspace.ui.settings.recent)) {
    const fs::path file = printable(path);
    if (ui::menuItem(fmt::format("{}##{}", file.filename().string(), path),
                     file.parent_path().filename().string().c_str()))
      workspace.open(path);
    ui::tooltip(file.string());
  }
  ImGui::EndMenu();
}

}  // namespace

void drawFileMenu(Workspace& workspace) {
  ImGui::SetNextWindowPos(
      {ImGui::GetItemRectMin().x,
       std::min(ImGui::GetItemRectMax().y, std::max(0.0F, ImGui::GetIO().DisplaySize.y - em(21)))});
  if (!ImGui::BeginPopup("file")) return;
  Exports& exports = workspace.exports;
  const Playback& playback = workspace.playback;
  if (ui::menuItem("New scene", "Ctrl+N")) workspace.newScene();
  if (ui::menuItem("Open...", "Ctrl+O")) workspace.browseToOpen();
  drawRecentFiles(workspace);
  ImGui::Separator();
  if (ui::menuItem("Save the code", "Ctrl+S", workspace.editor.code.isModified()))
    workspace.course.saveAndCheck();
  if (ui::menuItem("Save the scene as...", "Ctrl+Shift+S")) workspace.browseToSaveAs();
  if (ui::menuItem("Save the simulation...", nullptr, playback.status.usage.moves))
    workspace.browseToSaveSimulation();
  if (playback.controls().view.deep) {
    if (ui::menuItem("Save the location as .kfr", "L")) exports.saveLocation(".kfr");
    if (ui::menuItem("Save the location as .f3.toml")) exports.saveLocation(".f3.toml");
  }
  ImGui::Separator();
  if (ui::menuItem("Export...", "Ctrl+E")) openExportDialog(workspace);
  if (ui::menuItem("Save a picture", "S")) exports.savePicture();
  if (ui::menuItem(playback.request.recordTo.empty() ? "Record the window" : "Stop recording", "V"))
    exports.toggleRecording();
  if (ui::menuItem("Copy as a command", "Ctrl+Shift+C")) copyAsCommand(workspace);
  ImGui::Separator();
  if (ui::menuItem("Undo", "Ctrl+Z", workspace.history.canUndo())) workspace.undo();
  if (ui::menuItem("Redo", "Ctrl+Y", workspace.history.canRedo())) workspace.redo();
  ImGui::Separator();
  if (ui::menuItem("Quit", "Ctrl+Q")) workspace.ui.wantsToQuit = true;
  ImGui::EndPopup();
}

void drawPresets(Workspace& workspace) {
  if (workspace.library.empty()) workspace.refreshLibrary();
  const auto found = std::ranges::find(workspace.library, workspace.presetInput, &LibraryEntry::input);
  const LibraryEntry open = found != workspace.library.end() && !found->scene.empty()
                                ? *found
                                : LibraryEntry{.title = "Choose or save one"};
  ui::label("Preset", "Settings that were kept, with their view and keys");
  const bool isListed = ImGui::BeginCombo("##preset", open.title.c_str(), ImGuiComboFlags_HeightLargest);
  if (!isListed) return ui::name("Preset");
  const std::string scene = workspace.playback.controls().scene->reference();
  std::string chosen;
  for (const LibraryEntry& entry : workspace.library) {
    if (entry.scene != scene) continue;
    if (ImGui::Selectable(fmt::format("{}##{}", entry.title, entry.input).c_str(), entry.input == open.input))
      chosen = entry.input;
    ui::name(entry.title);
  }
  ImGui::Separator();
  const auto offer = [&](const char* label, Dialog dialog, bool isEnabled) {
    if (!ui::menuItem(label, nullptr, isEnabled)) return;
    workspace.ui.dialog = dialog;
    workspace.ui.presetTitle = dialog == Dialog::RenamePreset ? open.title : "";
  };
  offer("Save these settings...", Dialog::NamePreset, true);
  offer("Rename...", Dialog::RenamePreset, open.isOwn);
  offer("Delete...", Dialog::DeletePreset, open.isOwn);
  ImGui::EndCombo();
  if (!chosen.empty()) workspace.open(chosen);
}

}  // namespace ks
