// The scene's files as they are edited, here or in another program. Whatever lands on disk is parsed and
// tried in a child process, and only code that survives is handed on to be played.
#pragma once

#include <future>
#include <optional>
#include <stop_token>

#include "base/file_watch.h"
#include "runtime/controls.h"
#include "viewer/notice.h"

namespace ks {

struct Document {
  SourceFile saved;
  std::string text;
  int revision = 0;  // raised when the text is replaced from outside the editor

  bool isAt(const std::string& path) const;
  bool isModified() const { return text != saved.text; }
  // The shared includes belong to every scene.
  bool isReadOnly() const { return saved.embedded && saved.path.starts_with("kernels/include/"); }
};

class LiveCode {
 public:
  struct Passed {
    Controls controls;
    bool isReload = false;
  };

  // `program` is the kernelscope executable.
  LiveCode(std::string program, double trialSeconds)
      : program_(std::move(program)), trialSeconds_(trialSeconds) {}
  ~LiveCode();

  // Edits this scene's files from now on.
  void follow(const Scene& scene);
  // The same, for a user's scene that has yet to pass its trial.
  void tryOut(const Controls& controls);
  // Shows a file without running it, until it is next saved.
  void hold(const std::string& path);
  // Shows a file, and has the next poll try it, however broken it may be.
  void tryFile(const std::string& path);
  // Writes the edits, to the user's own copy if the scene is a shipped one. The next poll tries them.
  void save();
  // Call often.
  std::optional<Passed> poll(const Controls& playing);

  // Keeps unsaved edits in the data folder. Closing a document does this too.
  void rescueAllEdits();

  bool isTrying() const { return trial_.valid(); }
  // Whether the documents are of a scene that is not the one playing.
  bool isHeld() const { return !continuesPlayingScene_; }

  std::vector<Document> documents;  // the main file first
  std::vector<Diagnostic> problems;
  std::vector<Notice> notices;

 private:
  void reload(const Controls& playing);
  void startTrial(Passed candidate);
  void cancelTrial();
  void adopt(const std::vector<SourceFile>& files);
  void refresh(Document& document, const SourceFile& file);
  void makeOwnCopy();
  void rescueEdits(const Document& document);
  void report(std::vector<Diagnostic> found);

  std::string program_;
  double trialSeconds_;
  FileWatch watch_;
  bool wasSaved_ = false;
  bool continuesPlayingScene_ = true;
  std::string lastTried_;
  int revisions_ = 0;
  Passed candidate_;
  std::stop_source cancel_;
  std::future<std::vector<Diagnostic>> trial_;
};

// Puts an edited scene into `controls`, keeping the settings and the view that still make sense.
void replaceScene(Controls& controls, const ScenePtr& edited);

}  // namespace ks
