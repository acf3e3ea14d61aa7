#include "viewer/session/editor/draft.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/digest.h"
#include "base/task.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"

// A note is the scene, the edited file and the draft's path, with a zero byte between them.

namespace ks {
namespace {

fs::path draftNotes() {
  return userFolder(UserFolder::State) / "drafts";
}

// Not open if it is gone, or a living program holds the lock.
File openLocked(const fs::path& path) try {
  File file(path, File::Mode::Update);
  return file.lock() ? std::move(file) : File();
} catch (const std::system_error&) {
  return {};
}

// Made at once and exclusively, so that two windows never take one name.
fs::path claimDraftPath(const fs::path& name) {
  const fs::path folder = ensureFolder(userFolder(UserFolder::Data) / "unsaved");
  for (int attempt = 1;; ++attempt) {
    try {
      fs::path path = unusedPath(folder / name);
      const File claimed(path, File::Mode::CreateNew);
      return path;
    } catch (const std::system_error& error) {
      if (attempt == 10)
        reject({folder.string()}, "cannot keep your unsaved edits here: {}", error.code().message());
    }
  }
}

}  // namespace

Draft::Draft(std::string scene, std::string file) : scene_(std::move(scene)), file_(std::move(file)) {}

std::vector<std::shared_ptr<Draft>> Draft::leftovers() {
  std::vector<std::shared_ptr<Draft>> drafts;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(draftNotes(), ignored)) {
    File note = entry.path().extension() == ".note" ? openLocked(entry.path()) : File();
    if (!note) continue;
    const std::string text = readFileStart(entry.path());
    const auto fields = split(text, '\0');
    if (fields.size() != 3 || !isFile(fields[2])) {
      fs::remove(entry.path(), ignored);
      continue;
    }
    Draft& draft =
        *drafts.emplace_back(std::make_shared<Draft>(std::string(fields[0]), std::string(fields[1])));
    draft.path_ = fields[2];
    draft.note_ = std::move(note);
  }
  std::ranges::sort(drafts, std::greater(),
                    [&](const auto& draft) { return fs::last_write_time(draft->path_, ignored); });
  return drafts;
}

void Draft::follow(const std::string& text) {
  if (writing_.valid() && !isReady(writing_)) return;
  try {
    if (writing_.valid()) writing_.get();
  } catch (const std::exception&) {
    if (!std::exchange(hasFailed_, true)) throw;
  }
  if (sent_ == text) return;
  sent_ = text;
  writing_ = std::async(std::launch::async, [this, text] { write(text, Flush::ToSystem); });
}

void Draft::writeNow(const std::string& text) {
  settle();
  write(text, Flush::ToDisk);
}

void Draft::dismiss() {
  settle();
  std::error_code ignored;
  if (note_) fs::remove(notePath(), ignored);
  note_ = {};
}

void Draft::discard() {
  dismiss();
  std::error_code ignored;
  fs::remove(path_, ignored);
}

fs::path Draft::notePath() const {
  return draftNotes() / (digestOf(path_.string()) + ".note");
}

void Draft::write(const std::string& text, Flush flush) {
  if (path_.empty()) path_ = claimDraftPath(fs::path(file_).filename());
  writeFile(path_, text, flush);
  if (note_) return;
  ensureFolder(draftNotes());
  writeFile(notePath(), join({scene_, file_, path_.string()}, std::string(1, '\0')), Flush::ToSystem);
  note_ = openLocked(notePath());
}

void Draft::settle() {
  if (writing_.valid()) writing_.wait();
  writing_ = {};
}

}  // namespace ks
