#include <algorithm>
#include <thread>

#include "cli/check_reports.h"
#include "cli/learn.h"
#include "course/answer_watch.h"

namespace ks {
namespace {

struct SavedPicture {
  std::string path;  // empty if there is none
  std::string caption;
};

// The one that says most. That of an earlier check does not outlive it.
SavedPicture savePicture(const Workbook& workbook, const Lesson& lesson, const Verdict& verdict) {
  const auto pathOf = [&](const char* ending) {
    return (workbook.folder() / (lesson.name() + ending)).string();
  };
  std::error_code ignored;
  for (const char* ending : {"-difference.png", "-count.png", "-picture.png"})
    fs::remove(pathOf(ending), ignored);
  const auto save = [&](const char* ending, const Bitmap& picture,
                        const std::string& caption) -> SavedPicture {
    try {
      writePng(pathOf(ending), picture);
      return {pathOf(ending), caption};
    } catch (const InputError& error) {
      printDiagnostics({{{pathOf(ending)}, error.diagnostics().front().message, Severity::Warning}});
      return {};
    }
  };
  for (const Finding& finding : verdict.findings) {
    if (finding.images)
      return save("-difference.png", finding.images->sideBySide(),
                  "Expected, yours and their difference, side by side");
    if (finding.illustration)
      return save("-count.png", finding.illustration->picture,
                  finding.illustration->caption + " It is drawn in");
  }
  return !lesson.scene && verdict.picture ? save("-picture.png", *verdict.picture, "Your program's picture")
                                          : SavedPicture();
}

void printAnswerVerdict(const Options& options, const Workbook& workbook, const Lesson& lesson,
                        const Verdict& verdict, const SavedPicture& picture) {
  const std::string heading = fmt::format("Lesson {}, {}{}", lesson.number, lesson.text.title,
                                          lesson.isEmulated() ? " (emulated sharing)" : "");
  const auto namePicture = [&] {
    if (!picture.path.empty()) fmt::print("{}: {}\n", picture.caption, picture.path);
  };
  if (!verdict.printed.empty())
    fmt::print("Your {} printed:\n{}\n", lesson.scene ? "kernels" : "program", verdict.printed);
  if (verdict.status() == Verdict::Status::Skipped)
    return fmt::print("{}: not checked, so not passed yet: {}\n", heading, verdict.skipReason);
  if (verdict.status() == Verdict::Status::Failed) {
    fmt::print("{}: not yet.\n", heading);
    std::fflush(stdout);
    for (const Finding& finding : verdict.findings) printDiagnostics({finding.diagnostic});
    namePicture();
    if (workbook.progressOf(lesson).hints < std::ssize(lesson.text.hints))
      fmt::print("For a hint: {}\n", learnCommandLine(options, lesson, "--hint"));
    return;
  }
  fmt::print("{}: passed.\n", heading);
  for (const std::string& fact : verdict.verified) fmt::print("  {}\n", fact);
  if (!verdict.unchecked.empty())
    fmt::print("Its values are right, but the method was not checked: {}\n", verdict.unchecked);
  namePicture();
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
  const SavedPicture picture = savePicture(workbook, lesson, verdict);
  if (!options.json) return printAnswerVerdict(options, workbook, lesson, verdict, picture);
  Json json = describeLesson(lesson);
  json["answer"] = workbook.answerPath(lesson).string();
  addVerdict(json, verdict);
  if (!picture.path.empty()) json["pictures"] = picture.path;
  // A watcher's reader takes one object a line.
  fmt::print("{}\n", json.dump(options.learn.watch ? -1 : 2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int checkLesson(const Options& options, Workbook& workbook, const Lesson& lesson) {
  const CheckOptions checking = checkOptionsForLessons(options);
  const std::size_t device = deviceForLessons(options);
  const fs::path answer = workbook.handOut(lesson);
  if (!options.learn.watch) {
    const Verdict verdict = checkAnswer(lesson, answerOnDisk(answer), device, checking);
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
