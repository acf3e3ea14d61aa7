// The editor's text area: it draws the rows of a TextModel that are in view, and gives that the pointer and
// the keys.
#pragma once

#include "viewer/theme.h"
#include "viewer/workspace.h"

namespace ks {

// A bar in the margin, and words after the line.
struct LineNote {
  float weight = 0;  // from 0 to 1
  ImU32 color = 0;
  std::string text;
  bool isChosen = false;
};
using LineNotes = std::map<int, LineNote>;

// Brought up to date with the document, which others may have changed. Its edits reach the document in
// drawCodeView.
TextModel& modelOf(Document& document);

// Fills the rest of the window, less `spareHeight`. `marks` are the diagnostics of this document. Returns the
// line that was clicked or that the cursor was moved to, or 0.
int drawCodeView(Workspace& workspace, Document& document, const std::vector<Diagnostic>& marks,
                 const LineNotes& notes, float spareHeight);

// Code that is only for reading, in a box as tall as it is. `id` tells it from others in the window.
void drawListing(const std::string& id, std::string_view code);

}  // namespace ks
