// The panels, one file each. Each takes the parts of the session that it shows, and keeps nothing of its own.
// Those that only lay others out take the whole Workspace.
#pragma once

#include "viewer/theme.h"
#include "viewer/workspace.h"

namespace ks {

// All that is open.
void drawPanels(Workspace& workspace);

// These two fill a docked window.
void drawMainPanel(Workspace& workspace);
void drawTimeline(Workspace& workspace);
float heightOfTimeline(const Animator& animator);

void drawFileMenu(Workspace& workspace);
void drawPresets(Workspace& workspace);
void drawViewSettings(Workspace& workspace);
void drawTimeButtons(Playback& playback);
void drawPlots(const Playback& playback);
void drawParameters(Workspace& workspace);
// In full, and in one line.
void drawDeviceChoice(Playback& playback);
void drawDeviceLine(Playback& playback);
void drawRendererChoice(Playback& playback);
void drawGallery(Workspace& workspace);
void drawKeyList(Playback& playback);

// The course's whole layout, which gives the scene a Viewport. The next two fill a window of it each.
void drawClassroom(Workspace& workspace);
void drawLesson(Playback& playback, UiState& uiState, CourseMode& course, Figures& figures);
void drawFigure(const TextBlock& figure, const fs::path& folder, Figures& figures);
void drawResult(Workspace& workspace);
// What the scene's frames spend on each step of sharing, or on the copy.
void drawSharingTimes(const Playback& playback);

// The row of tools and the one that is chosen.
void drawTools(Workspace& workspace);
// These fill the tool window.
void drawEditor(Workspace& workspace);
void drawProfiler(Playback& playback, Exports& exports);
void drawInspector(Playback& playback, Exports& exports, Inspector& inspector, TextureCache& overview);
void drawConsole(Console& console);
void drawHardware(Playback& playback, Notices& notices, HardwareState& hardware);
void drawHostCode(Playback& playback);
void drawSolution(CourseMode& course);

// Whichever dialog or offer is open, and an export's progress.
void drawDialogs(Workspace& workspace);
void drawFileBrowser(Workspace& workspace);
void drawExportDialog(Workspace& workspace);
void drawExportProgress(Workspace& workspace);
// Of the likeliest kind, unless one is given.
void openExportDialog(Workspace& workspace, std::optional<ExportOrder::Kind> kind = std::nullopt);

void copyAsCommand(Workspace& workspace);

}  // namespace ks
