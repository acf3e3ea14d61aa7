#include "viewer/live_code.h"

#include <algorithm>

#include "base/files.h"
#include "base/futures.h"
#include "runtime/trial.h"

namespace ks {

bool Document::isAt(const std::string& path) const {
  return !path.empty() &&
         fs::absolute(path).lexically_normal() == fs::absolute(saved.path).lexically_normal();
}

void replaceScene(Controls& controls, const ScenePtr& edited) {
  if (edited->spec.view != controls.scene->spec.view) controls.view = edited->spec.view;
  dropInvalidSettings(edited->spec.params, controls.settings);
  controls.scene = edited;
}

LiveCode::~LiveCode() {
  cancelTrial();
  rescueAllEdits();
}

void LiveCode::rescueAllEdits() {
  for (const Document& document : documents) rescueEdits(document);
}

void LiveCode::follow(const Scene& scene) {
  cancelTrial();
  watch_.clear();
  adopt(scene.source.files());
  problems.clear();
  lastTried_ = scene.source.text();
  continuesPlayingScene_ = true;
}

void LiveCode::tryOut(const Controls& controls) {
  follow(*controls.scene);
  continuesPlayingScene_ = false;
  startTrial({controls, false});
}

void LiveCode::hold(const std::string& path) {
  const SourceFile file = SourceFile::fromDisk(path);
  cancelTrial();
  watch_.clear();
  adopt({file});
  problems.clear();
  wasSaved_ = false;
  lastTried_.clear();
  continuesPlayingScene_ = false;
}

void LiveCode::tryFile(const std::string& path) {
  hold(path);
  wasSaved_ = true;
}

void LiveCode::save() {
  if (documents.front().saved.embedded) {
    if (std::ranges::none_of(documents, &Document::isModified)) return;
    makeOwnCopy();
  }
  for (Document& document : documents) {
    if (!document.isModified() && (document.saved.embedded || isFile(document.saved.path))) continue;
    writeFile(document.saved.path, document.text);
    document.saved.text = document.text;
  }
  wasSaved_ = true;
}

// Each copy gets a folder of its own, so that it keeps the scene's name and never overwrites an earlier one.
void LiveCode::makeOwnCopy() {
  const fs::path shipped = documents.front().saved.path;
  const fs::path folder = unusedPath(userFolder(UserFolder::Data) / "scenes" / shipped.stem());
  copyScene(*makeScene(documents.front().saved), ensureFolder(folder) / shipped.filename());
  for (Document& document : documents) {
    if (document.isReadOnly()) continue;
    document.saved.path = folder / fs::path(document.saved.path).lexically_relative(shipped.parent_path());
    document.saved.embedded = false;
    watch_.add(document.saved.path);
  }
  notices.push_back({"Your own copy is " + documents.front().saved.path});
}

std::optional<LiveCode::Passed> LiveCode::poll(const Controls& playing) {
  // Changes first: a verdict on text that has since been replaced is worth nothing.
  const bool changed = watch_.changed();
  if (wasSaved_) lastTried_.clear();
  if (std::exchange(wasSaved_, false) || changed) reload(playing);
  if (!isReady(trial_)) return std::nullopt;
  report(trial_.get());
  if (!problems.empty()) return std::nullopt;
  continuesPlayingScene_ = true;
  return candidate_;
}

void LiveCode::reload(const Controls& playing) {
  try {
    for (Document& document : documents) {
      if (!document.saved.embedded && isFile(document.saved.path))
        refresh(document, SourceFile::fromDisk(document.saved.path));
    }
    // Some editors save by removing the file and then writing it.
    if (!isFile(documents.front().saved.path)) return;
    const ScenePtr scene = makeScene(documents.front().saved);
    adopt(scene->source.files());
    if (std::exchange(lastTried_, scene->source.text()) == scene->source.text()) return;
    Passed candidate{playing, continuesPlayingScene_};
    if (continuesPlayingScene_)
      replaceScene(candidate.controls, scene);
    else
      candidate.controls.open(scene);
    startTrial(candidate);
  } catch (const InputError& error) {
    cancelTrial();
    lastTried_.clear();
    if (error.diagnostics() != problems) report(error.diagnostics());
    // The mend may be to an include that we have not been able to read yet.
    for (const Diagnostic& problem : problems) {
      if (!isFile(problem.location.file)) continue;
      watch_.add(problem.location.file);
      watch_.add(fs::absolute(problem.location.file).parent_path());
    }
  }
}

void LiveCode::startTrial(Passed candidate) {
  cancelTrial();
  cancel_ = {};
  candidate_ = std::move(candidate);
  trial_ = std::async(std::launch::async, [this, controls = candidate_.controls, stop = cancel_.get_token()] {
    try {
      return tryInChildProcess(program_, controls, trialSeconds_, stop);
    } catch (const std::exception& error) {
      return diagnosticsOf(error);
    }
  });
}

void LiveCode::cancelTrial() {
  cancel_.request_stop();
  trial_ = {};
}

void LiveCode::adopt(const std::vector<SourceFile>& files) {
  std::vector<Document> before = std::exchange(documents, {});
  for (const SourceFile& file : files) {
    const auto known = std::ranges::find_if(
        before, [&](const Document& document) { return document.saved.path == file.path; });
    if (known == before.end()) {
      documents.push_back({file, file.text, ++revisions_});
    } else {
      refresh(documents.emplace_back(std::move(*known)), file);
      before.erase(known);
    }
    if (!file.embedded) watch_.add(file.path);
  }
  for (const Document& closed : before) rescueEdits(closed);
}

void LiveCode::refresh(Document& document, const SourceFile& file) {
  if (file.text == document.saved.text) return;
  if (file.text != document.text) rescueEdits(document);
  document = {file, file.text, ++revisions_};
}

void LiveCode::rescueEdits(const Document& document) {
  if (!document.isModified()) return;
  try {
    const fs::path folder = ensureFolder(userFolder(UserFolder::Data) / "unsaved");
    const fs::path path = unusedPath(folder / fs::path(document.saved.path).filename());
    writeFile(path, document.text);
    notices.push_back({"Your unsaved edits are kept in " + path.string(), true});
  } catch (const std::exception& error) {
    notices.push_back(noticeOf(error));
  }
  std::fputs((notices.back().text + "\n").c_str(), stderr);
}

void LiveCode::report(std::vector<Diagnostic> found) {
  problems = std::move(found);
  for (const Diagnostic& problem : problems) fmt::print(stderr, "{}\n", problem.text());
}

}  // namespace ks
