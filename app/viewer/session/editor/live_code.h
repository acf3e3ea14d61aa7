// The scene's files as they are edited, here or in another program. Whatever lands on disk is parsed, and
// handed on to be played.
#pragma once

#include <kernelscope/controls.h>

#include <optional>

#include "platform/file_watch.h"
#include "scene/scene.h"
#include "viewer/session/editor/draft.h"
#include "viewer/session/editor/text_model.h"
#include "viewer/session/notices.h"

namespace ks {

struct Document {
  SourceFile saved;
  std::string text;
  std::shared_ptr<Draft> draft;      // while it is modified
  std::shared_ptr<TextModel> model;  // from when the editor first shows it

  bool isAt(const std::string& path) const;
  bool isModified() const { return text != saved.text; }
  // The shared includes belong to every scene.
  bool isReadOnly() const { return isShippedHeader(saved); }
};

class LiveCode {
 public:
  ~LiveCode() { rescueAllEdits(); }

  // Edits this scene's files from now on.
  void follow(const Scene& scene);

  // Shows a file without running it, until it is next saved.
  void hold(const std::string& path);
  // Shows a file, and has the next poll try it, however broken it may be.
  void tryFile(const std::string& path);
  // Writes the edits, to the user's own copy if the scene is a shipped one. The next poll tries them.
  void save();
  // The same, but to a new place, which the files that it includes go to as well.
  void saveAs(const fs::path& path);
  // Call often. Returns the controls that play an edit.
  std::optional<Controls> poll(const Controls& playing);
  // It did not run after all. `isStillPlaying` says whether an earlier version of the same scene is.
  void noteFailure(std::vector<Diagnostic> found, bool isStillPlaying);

  // Puts an earlier run's edits back into the editor, unsaved. The documents must be those of its scene.
  void restore(const std::shared_ptr<Draft>& draft);
  // Brings the drafts up to date for the next start to offer.
  void rescueAllEdits();

  // As loadScene takes it.
  std::string sceneReference() const;

  bool isModified() const { return std::ranges::any_of(documents, &Document::isModified); }
  // A lesson's C program, which is no scene: only its check runs it.
  bool isHostCode() const;
  // Whether the documents are of a scene that is not the one playing.
  bool isHeld() const { return !continuesPlayingScene_; }

  std::vector<Document> documents;  // the main file first
  std::vector<Diagnostic> problems;

  std::vector<Notice> notices;

 private:
  std::optional<Controls> reload(const Controls& playing);
  void adopt(const std::vector<SourceFile>& files);
  void refresh(Document& document, const SourceFile& file);
  Draft& draftOf(Document& document) const;
  void keepDrafts();
  void rescueEdits(Document& document);
  void closeEdits(Document& document);

  FileWatch watch_;
  bool wasSaved_ = false;
  bool continuesPlayingScene_ = true;
  std::vector<SourceFile> lastTried_;
};

}  // namespace ks
