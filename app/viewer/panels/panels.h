// The panels, one file each. Each takes the parts of the session that it shows, and keeps nothing of its own.
// Those that only lay others out take the whole Workspace.
#pragma once

#include "viewer/theme.h"
#include "viewer/workspace.h"

namespace ks {

// All that is open.
void drawPanels(Workspace& workspace);

void drawMainPanel(Workspace& workspace);
void drawTimeButtons(Playback& playback);
void drawPlots(const Playback& playback);
void drawParameters(Playback& playback);
void drawDeviceChoice(Playback& playback);
void drawGallery(Workspace& workspace);
void drawKeyList(Playback& playback);

// The course's whole layout, which gives the scene a Viewport. The next two fill a window of it each.
void drawClassroom(Workspace& workspace);
void drawLesson(Playback& playback, UiState& uiState, CourseMode& course, Figures& figures);
void drawFigure(const TextBlock& figure, const fs::path& folder, Figures& figures);
void drawResult(Playback& playback, UiState& uiState, Editor& editor, CourseMode& course,
                TextureCache& differences);
// What the scene's frames spend on each step of sharing, or on the copy.
void drawSharingTimes(const Playback& playback);

// The row of tools and the one that is chosen.
void drawTools(Workspace& workspace);
// These fill the tool window.
void drawEditor(Playback& playback, Editor& editor, CourseMode& course);
void drawProfiler(Playback& playback, Exports& exports);
void drawInspector(Playback& playback, Exports& exports, Inspector& inspector, TextureCache& overview);
void drawConsole(Console& console);
void drawHardware(Playback& playback, Notices& notices, HardwareState& hardware);
void drawHostCode(Playback& playback);
void drawSolution(CourseMode& course);

void copyAsCommand(Workspace& workspace);

}  // namespace ks
