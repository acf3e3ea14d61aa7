#include "course/answer_watch.h"

#include "worker/worker.h"

namespace ks {

AnswerWatch::AnswerWatch(const Lesson& lesson, fs::path path, CheckOptions options)
    : lesson_(lesson), path_(std::move(path)), options_(std::move(options)) {
  options_.spare = std::make_shared<SpareWorker>(options_.program);
  files_.add(path_.string());
  checkAgain();
}

void AnswerWatch::checkAgain() {
  check_.cancel();
  sinceChange_.emplace();
}

std::optional<Verdict> AnswerWatch::poll(std::size_t device) {
  // Editors save in steps, between which the file is empty or gone.
  constexpr double kSettleMs = 60;
  constexpr double kLongestAbsenceMs = 1000;
  if (files_.changed()) checkAgain();
  if (!sinceChange_ || sinceChange_->elapsedMs() < (isFile(path_) ? kSettleMs : kLongestAbsenceMs))
    return takeVerdict(device);
  sinceChange_.reset();
  watchIncludes();
  check_.start([this, device](const std::stop_token& stop) {
    CheckOptions options = options_;
    options.stop = stop;
    return checkAnswer(lesson_, answerOnDisk(path_), device, options);
  });
  return std::nullopt;
}

std::optional<Verdict> AnswerWatch::takeVerdict(std::size_t device) try {
  if (!check_.isReady()) return std::nullopt;
  Verdict verdict = check_.get();
  if (lesson_.scene) options_.spare->prepare(device);
  return verdict;
} catch (const std::exception& error) {
  return Verdict{.skipReason = describe(error)};
}

void AnswerWatch::watchIncludes() {
  try {
    for (const SourceFile& file : readAnswerFiles(lesson_, answerOnDisk(path_))) {
      if (!file.embedded) files_.add(file.path);
    }
  } catch (const InputError& error) {
    // The check reports it. The mend may be to the include that it names.
    files_.add(error.diagnostics().front().location.file);
  }
}

}  // namespace ks
