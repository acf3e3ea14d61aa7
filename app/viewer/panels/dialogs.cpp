// The small dialogs and offers, and which of them all is in front.
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void beginOffer(const std::string& title) {
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, em(4)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({em(30), 0});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::Begin("offer", nullptr, ui::kFixedWindow);
  ui::title(title);
}

void drawDraftOffer(Workspace& workspace) {
  const Draft& draft = *workspace.leftovers.front();
  beginOffer("You have unsaved edits");
  ui::wrapped(fmt::format("Kernelscope ended before your edits to {} were saved.",
                          fs::path(draft.file()).filename().string()),
              palette::kText);
  std::error_code missing;
  if (fs::last_write_time(draft.file(), missing) > fs::last_write_time(draft.path(), missing))
    ui::wrapped("The file has changed since. Saving the edits would replace that change.", palette::kWarm);
  ui::wrapped("Either way, they are kept in " + draft.path().string());
  const bool restores = ui::toggleButton("Restore them in the editor", true);
  ImGui::SameLine();
  if (ImGui::Button("Leave them there")) workspace.dismissDrafts();
  if (restores) workspace.restoreDrafts();
  ImGui::End();
}

void drawCrashOffer(Workspace& workspace) {
  beginOffer("Your code is safe");
  ui::wrapped(fmt::format("Kernelscope stopped while it was running {}. It has not been run again.",
                          *workspace.crashedScene));
  if (ui::toggleButton("Open it in the editor", true)) workspace.editCrashedScene();
  ImGui::SameLine();
  if (ImGui::Button("Not now")) workspace.crashedScene.reset();
  ImGui::End();
}

void drawResumeOffer(Workspace& workspace) {
  beginOffer("Welcome back");
  if (ui::toggleButton("Go on where you left off", true)) workspace.resume();
  ImGui::SameLine();
  if (ui::toggleButton("Start afresh", false)) workspace.toResume.reset();
  ImGui::End();
}

void drawQuitOffer(Workspace& workspace) {
  beginOffer("An export is under way");
  ui::wrapped("The window will close once it is finished.", palette::kText);
  if (ui::toggleButton("Stay", true)) workspace.ui.wantsToQuit = false;
  ImGui::SameLine();
  if (ui::toggleButton("Cancel it and quit", false)) workspace.exports.job.reset();
  ImGui::End();
}

void drawTrustDialog(Workspace& workspace) {
  ui::dialog("This file holds code", {em(32), em(19)}, [&] {
    ui::wrapped(fs::path(workspace.toTrust->path()).filename().string() +
                    " has kernels in it, which would run with your rights, as a program does. Open it only "
                    "if you trust its sender.",
                palette::kText);
    ImGui::BeginChild("files", {0, -ImGui::GetFrameHeightWithSpacing()});
    for (const std::string& file : workspace.toTrust->fileNames()) ui::text(printable(file), palette::kDim);
    ImGui::EndChild();
    const ui::Choice choice = ui::dialogButtons("Open and run it");
    if (choice == ui::Choice::Accept) workspace.trust();
    if (choice != ui::Choice::None) workspace.toTrust.reset();
  });
}

void drawPresetName(Workspace& workspace, bool isNew) {
  ui::dialog(isNew ? "Save as a preset" : "Rename the preset", {em(24), em(9)}, [&] {
    UiState& state = workspace.ui;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##title", "Its name", &state.presetTitle, ImGuiInputTextFlags_AutoSelectAll);
    const std::string title(trim(state.presetTitle));
    const ui::Choice choice = ui::dialogButtons(isNew ? "Save" : "Rename", !title.empty());
    const bool accepts = choice == ui::Choice::Accept || (workspace.input.hasEnter() && !title.empty());
    if (accepts && isNew) workspace.presetInput = workspace.exports.savePreset(title);
    if (accepts && !isNew) workspace.notices.attempt([&] { renamePreset(workspace.presetInput, title); });
    if (accepts) workspace.refreshLibrary();
    if (accepts || choice == ui::Choice::Cancel) state.dialog = Dialog::None;
  });
}

void drawPresetDeletion(Workspace& workspace) {
  ui::dialog("Delete the preset", {em(26), em(9.5F)}, [&] {
    ui::wrapped(workspace.presetInput, palette::kText);
    const ui::Choice choice = ui::dialogButtons("Delete");
    if (choice != ui::Choice::None) workspace.ui.dialog = Dialog::None;
    if (choice != ui::Choice::Accept) return;
    workspace.notices.attempt([&] {
      workspace.notices.add(
          {"Deleted. A copy is in " + deletePreset(std::exchange(workspace.presetInput, "")).string()});
    });
    workspace.refreshLibrary();
  });
}

}  // namespace

void drawDialogs(Workspace& workspace) {
  const Dialog dialog = workspace.ui.dialog;
  if (workspace.exports.job) drawExportProgress(workspace);
  if (workspace.browser)
    drawFileBrowser(workspace);
  else if (workspace.toTrust)
    drawTrustDialog(workspace);
  else if (dialog == Dialog::Export)
    drawExportDialog(workspace);
  else if (dialog == Dialog::DeletePreset)
    drawPresetDeletion(workspace);
  else if (dialog != Dialog::None)
    drawPresetName(workspace, dialog == Dialog::NamePreset);
  else if (workspace.ui.wantsToQuit && workspace.exports.job)
    drawQuitOffer(workspace);
  else if (!workspace.leftovers.empty())
    drawDraftOffer(workspace);
  else if (workspace.crashedScene)
    drawCrashOffer(workspace);
  else if (workspace.toResume && !workspace.ui.showsGallery && !workspace.course.classroom)
    drawResumeOffer(workspace);
}

}  // namespace ks
