#include <algorithm>
#include <thread>

#include "cli/check_reports.h"
#include "cli/learn.h"
#include "course/answer_watch.h"

namespace ks {
namespace {

// Returns where the pictures are, or "" if the verdict has none. Those of an earlier check do not outlive it.
std::string saveDifferenceImages(const Workbook& workbook, const Lesson& lesson, const Verdict& verdict) {
  const fs::path path = workbook.folder() / (lesson.name() + "-difference.png");
  const auto shown = std::ranges::find_if(verdict.findings,
                                          [](const Finding& finding) { return finding.images.has_value(); });
  if (std::error_code ignored; shown == verdict.findings.end()) {
    fs::remove(path, ignored);
    return "";
  }
  try {
    writePng(path, shown->images->sideBySide());
    return path.string();
  } catch (const InputError& error) {
    printDiagnostics({{{path.string()}, error.diagnostics().front().message, Severity::Warning}});
    return "";
  }
}

void printAnswerVerdict(const Options& options, const Workbook& workbook, const Lesson& lesson,
                        const Verdict& verdict, const std::string& pictures) {
  const std::string heading = fmt::format("Lesson {}, {}", lesson.number, lesson.text.title);
  if (verdict.status() == Verdict::Status::Skipped)
    return fmt::print("{}: not checked, so not passed yet: {}\n", heading, verdict.skipReason);
  if (verdict.status() == Verdict::Status::Failed) {
    fmt::print("{}: not yet.\n", heading);
    std::fflush(stdout);
    for (const Finding& finding : verdict.findings) printDiagnostics({finding.diagnostic});
    if (!pictures.empty()) fmt::print("Expected, yours and their difference, side by side: {}\n", pictures);
    if (workbook.progressOf(lesson).hints < std::ssize(lesson.text.hints))
      fmt::print("For a hint: {}\n", learnCommandLine(options, lesson, "--hint"));
    return;
  }
  fmt::print("{}: passed.\n", heading);
  for (const std::string& fact : verdict.verified) fmt::print("  {}\n", fact);
  if (verdict.speedRatio)
    fmt::print("Yours runs {:.2f} times as fast as the plain kernel, on {}.\n", *verdict.speedRatio,
               verdict.device);
  const std::vector<Lesson>& lessons = workbook.course().lessons();
  if (workbook.passedCount() == std::ssize(lessons)) return fmt::print("You have passed every lesson.\n");
  const Lesson& next = lesson.number < std::ssize(lessons) ? lessons[lesson.number] : workbook.nextLesson();
  fmt::print("Next, {}: {}\n", next.text.title, learnCommandLine(options, next));
}

void takeAnswerVerdict(const Options& options, Workbook& workbook, const Lesson& lesson,
                       const Verdict& verdict) {
  if (verdict.status() == Verdict::Status::Passed) workbook.notePass(lesson);
  printDiagnostics(workbook.takeWarnings());
  const std::string pictures = saveDifferenceImages(workbook, lesson, verdict);
  if (!options.json) return printAnswerVerdict(options, workbook, lesson, verdict, pictures);
  Json json = describeLesson(lesson);
  json["answer"] = workbook.answerPath(lesson).string();
  addVerdict(json, verdict);
  if (!pictures.empty()) json["pictures"] = pictures;
  // A watcher's reader takes one object a line.
  fmt::print("{}\n", json.dump(options.learn.watch ? -1 : 2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int checkLesson(const Options& options, Workbook& workbook, const Lesson& lesson) {
  const CheckOptions checking = checkOptionsForLessons(options);
  const std::size_t device = deviceForLessons(options);
  const fs::path answer = workbook.handOut(lesson);
  if (!options.learn.watch) {
    const Verdict verdict = checkAnswer(lesson, answer, device, checking);
    takeAnswerVerdict(options, workbook, lesson, verdict);
    return verdict.status() == Verdict::Status::Passed   ? kSuccess
           : verdict.status() == Verdict::Status::Failed ? kRunFailed
                                                         : kNoDevice;
  }
  fmt::print(stderr, "Checking {} on each save. Ctrl+C stops.\n", answer.string());
  for (AnswerWatch watch(lesson, answer, checking);;
       std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const std::optional<Verdict> verdict = watch.poll(device);
    if (!verdict) continue;
    if (!options.json) fmt::print("\n");
    takeAnswerVerdict(options, workbook, lesson, *verdict);
    if (std::fflush(stdout) != 0) return kRunFailed;
  }
}

}  // namespace ks
