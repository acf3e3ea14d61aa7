// The code as it is being worked on: its documents, the place in them, and the check for races.
#pragma once

#include "viewer/session/editor/completion.h"
#include "viewer/session/editor/live_code.h"
#include "viewer/session/editor/race_check.h"
#include "viewer/session/editor/scope.h"

namespace ks {

struct EditorState {
  std::size_t document = 0;
  bool hasFocus = false;
  std::optional<std::size_t> reveal;  // a place in the text to scroll to
  std::vector<Completion> completions;
  std::size_t completion = 0;
  bool choseCompletion = false;  // with the arrow keys, so that Enter takes it too

  bool showsSearch = false;
  bool wantsSearchFocus = false;
  std::string search;
  std::string replacement;
  std::vector<Diagnostic> problemsShown;
};

class Editor {
 public:
  Editor(CheckOptions checking, Notices& notices)
      : scope(checking), checking_(std::move(checking)), notices_(notices) {}

  // A failure becomes a notice.
  void save();
  // Scrolls to a place, if it is in one of the documents.
  void reveal(const Location& location);
  // It saves first.
  void toggleRaceCheck(const Settings& settings);

  // The `//@` lines that a plain file of kernels needs. Adding them saves it.
  std::string offeredLines() const;
  void addOfferedLines();

  LiveCode code;
  EditorState state;
  RaceCheck races;
  Scope scope;

 private:
  CheckOptions checking_;
  Notices& notices_;
};

}  // namespace ks
