// The panels, one file each. They draw the Lab and call its actions, and keep nothing of their own.
#pragma once

#include "viewer/lab.h"
#include "viewer/theme.h"

namespace ks {

// All that is open.
void drawPanels(Lab& lab);

void drawMainPanel(Lab& lab);
void drawParameters(Lab& lab);
void drawDeviceChoice(Lab& lab);
void drawGallery(Lab& lab);
void drawKeyList(Lab& lab);

// These fill the tool window.
void drawEditor(Lab& lab);
void drawProfiler(Lab& lab);
void drawInspector(Lab& lab);
void drawConsole(Lab& lab);
void drawHardware(Lab& lab);

void copyAsCommand(Lab& lab);

}  // namespace ks
