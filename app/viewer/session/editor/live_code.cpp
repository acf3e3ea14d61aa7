#include "viewer/session/editor/live_code.h"

#include <algorithm>
#include <span>

#include "base/task.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {
namespace {

// Keeps the settings and the view that still make sense.
void replaceScene(Controls& controls, const ScenePtr& edited) {
  if (edited->spec.view != controls.scene->spec.view) controls.view = edited->spec.view;
  dropInvalidSettings(edited->spec.params, controls.settings);
  controls.scene = edited;
}

}  // namespace

bool Document::isAt(const std::string& path) const {
  return !path.empty() && fullPath(path) == fullPath(saved.path);
}

void LiveCode::rescueAllEdits() {
  for (Document& document : documents) rescueEdits(document);
}

std::string LiveCode::sceneReference() const {
  const SourceFile& main = documents.front().saved;
  return main.embedded ? fs::path(main.path).stem().string() : fullPath(main.path);
}

bool LiveCode::isHostCode() const {
  return hasSuffix(documents.front().saved.path, ".c");
}

void LiveCode::restore(const std::shared_ptr<Draft>& draft) {
  const std::string text = readTextFile(draft->path(), kSceneFileLimit);
  const std::string& file = draft->file();
  auto document = std::ranges::find_if(documents, [&](const Document& open) { return open.isAt(file); });
  if (document == documents.end()) {
    document = documents.insert(document, {isFile(file) ? SourceFile::fromDisk(file) : SourceFile{file}});
    watch_.add(file);
  } else {
    closeEdits(*document);
  }
  *document = {document->saved, text, draft};
}

void LiveCode::follow(const Scene& scene) {
  watch_.clear();
  adopt(scene.files());
  problems.clear();
  lastTried_ = scene.files();
  continuesPlayingScene_ = true;
}

void LiveCode::hold(const std::string& path) {
  const SourceFile file = isFile(path) ? SourceFile::fromDisk(path) : SourceFile{path};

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
    if (!isModified()) return;
    // Each copy gets a folder of its own, so that it keeps the scene's name and never overwrites an earlier
    // one.
    const fs::path shipped = documents.front().saved.path;
    saveAs(unusedPath(userFolder(UserFolder::Data) / "scenes" / shipped.stem()) / shipped.filename());
    return notices.push_back({"Your own copy is " + documents.front().saved.path});
  }
  for (Document& document : documents) {
    if (!document.isModified() && (document.saved.embedded || isFile(document.saved.path))) continue;
    writeFile(document.saved.path, document.text);
    document.saved.text = document.text;
  }
  keepDrafts();
  wasSaved_ = true;
}

void LiveCode::saveAs(const fs::path& path) {
  const fs::path home = absolutePath(documents.front().saved.path).parent_path();
  const auto placeOf = [&](const Document& document) {
    if (&document == documents.data()) return fullPath(path);
    return fullPath(path.parent_path() /
                    fs::path(fullPath(document.saved.path)).lexically_relative(normalPath(home)));
  };
  for (const Document& document : std::span(documents).subspan(1)) {
    const std::string place = placeOf(document);
    if (!document.isReadOnly() && !document.isAt(place) && isFile(place) &&
        readTextFile(place) != document.text)
      reject({place}, "the scene needs its own file of this name; save it in another folder");
  }
  for (const Document& document : documents) {
    const fs::path place = placeOf(document);
    if (!document.isReadOnly())
      writeFile(ensureFolder(place.parent_path()) / place.filename(), document.text);
  }
  for (Document& document : documents) {
    if (document.isReadOnly()) continue;
    document.saved = {placeOf(document), document.text};
    watch_.add(document.saved.path);
  }
  keepDrafts();
  wasSaved_ = true;
}

std::optional<Controls> LiveCode::poll(const Controls& playing) {
  keepDrafts();
  const bool changed = watch_.changed();
  if (wasSaved_) lastTried_.clear();
  return std::exchange(wasSaved_, false) || changed ? reload(playing) : std::nullopt;
}

void LiveCode::noteFailure(std::vector<Diagnostic> found, bool isStillPlaying) {
  problems = std::move(found);
  continuesPlayingScene_ = isStillPlaying;
}

std::optional<Controls> LiveCode::reload(const Controls& playing) {
  try {
    for (Document& document : documents) {
      if (!document.saved.embedded && isFile(document.saved.path))
        refresh(document, SourceFile::fromDisk(document.saved.path));
    }
    // Some editors save by removing the file and then writing it.
    if (!isFile(documents.front().saved.path)) return std::nullopt;
    if (isHostCode()) return std::nullopt;
    const ScenePtr scene = makeScene(documents.front().saved);
    adopt(scene->files());
    if (std::exchange(lastTried_, scene->files()) == scene->files()) return std::nullopt;
    Controls edited = playing;
    if (std::exchange(continuesPlayingScene_, true))
      replaceScene(edited, scene);
    else
      edited.open(scene);
    problems.clear();
    return edited;
  } catch (const InputError& error) {
    lastTried_.clear();
    if (std::exchange(problems, error.diagnostics()) != problems) fmt::print(stderr, "{}\n", error.what());
    // The mend may be to an include that we have not been able to read yet.
    for (const Diagnostic& problem : problems) {
      if (!isFile(problem.location.file)) continue;
      watch_.add(problem.location.file);
      watch_.add(absolutePath(problem.location.file).parent_path().string());
    }
    return std::nullopt;
  }
}

void LiveCode::adopt(const std::vector<SourceFile>& files) {
  std::vector<Document> before = std::exchange(documents, {});
  for (const SourceFile& file : files) {
    const auto known = std::ranges::find_if(
        before, [&](const Document& document) { return document.saved.path == file.path; });
    if (known == before.end()) {
      documents.push_back({file, file.text});
    } else {
      refresh(documents.emplace_back(std::move(*known)), file);
      before.erase(known);
    }
    if (!file.embedded) watch_.add(file.path);
  }
  for (Document& closed : before) closeEdits(closed);
}

void LiveCode::refresh(Document& document, const SourceFile& file) {
  if (file.text == document.saved.text) return;
  if (file.text == document.text) document.saved = file;
  closeEdits(document);
  document = {file, file.text};
}

Draft& LiveCode::draftOf(Document& document) const {
  const SourceFile& file = document.saved;
  if (!document.draft)
    document.draft =
        std::make_shared<Draft>(sceneReference(), file.embedded ? file.path : fullPath(file.path));
  return *document.draft;
}

void LiveCode::keepDrafts() {
  for (Document& document : documents) {
    try {
      if (document.isModified())
        draftOf(document).follow(document.text);
      else if (document.draft)
        std::exchange(document.draft, nullptr)->discard();
    } catch (const std::exception& error) {
      notices.push_back({"Your unsaved edits would not survive a crash. " + noticeOf(error).text, true});
    }
  }
}

void LiveCode::rescueEdits(Document& document) {
  if (!document.isModified()) {
    if (document.draft) std::exchange(document.draft, nullptr)->discard();
    return;
  }
  try {
    draftOf(document).writeNow(document.text);
    notices.push_back({"Your unsaved edits are kept in " + document.draft->path().string(), true});
  } catch (const std::exception& error) {
    notices.push_back(noticeOf(error));
  }
  std::fputs((notices.back().text + "\n").c_str(), stderr);
}

// The user is there to read where the edits went, so the next start need not offer them.
void LiveCode::closeEdits(Document& document) {
  rescueEdits(document);
  if (document.draft) std::exchange(document.draft, nullptr)->dismiss();
}

}  // namespace ks
