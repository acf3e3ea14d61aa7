// The panels, one file each. They draw the Lab and call its actions, and keep nothing of their own.
#pragma once

#include "viewer/lab.h"
#include "viewer/theme.h"

namespace ks {

// All that is open.
void drawPanels(Lab& lab);

void drawMainPanel(Lab& lab);
void drawTimeButtons(Lab& lab);
void drawPlots(const Lab& lab);
void drawParameters(Lab& lab);
void drawDeviceChoice(Lab& lab);
void drawGallery(Lab& lab);
void drawKeyList(Lab& lab);

// The course's whole layout, which gives the scene a Stage. The next two fill a window of it each.
void drawClassroom(Lab& lab);
void drawLesson(Lab& lab);
void drawResult(Lab& lab);
// What the scene's frames spend on each step of sharing, or on the copy.
void drawSharingTimes(const Lab& lab);

// The row of tools and the one that is chosen.
void drawTools(Lab& lab);
// These fill the tool window.
void drawEditor(Lab& lab);
void drawProfiler(Lab& lab);
void drawInspector(Lab& lab);
void drawConsole(Lab& lab);
void drawHardware(Lab& lab);
void drawHostCode(Lab& lab);
void drawSolution(Lab& lab);

void copyAsCommand(Lab& lab);

}  // namespace ks
