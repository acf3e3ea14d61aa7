#include "cli/learn.h"

#include "base/text.h"
#include "course/hand_out.h"
#include "platform/system.h"
#include "platform/terminal.h"

namespace ks {
namespace {

void requireOneLearnAction(const Options& options) {
  const LearnOptions& learn = options.learn;
  const std::vector<std::string> given = learnActions(options);
  if (given.size() > 1) reject({}, "{} and {} cannot go together; give one of them", given[0], given[1]);
  if (learn.students.empty() && !(learn.csv.empty() && options.junit.empty()))
    reject({}, "--csv and --junit hold marks, so they need --grade FOLDER...");
  if (learn.students.empty() && !(learn.feedback.empty() && learn.scheme.empty()))
    reject({}, "--feedback and --scheme are for marking, so they need --grade FOLDER...");
}

const char* progressWord(const Workbook& workbook, const Lesson& lesson) {
  return workbook.progressOf(lesson).passed    ? "passed"
         : isFile(workbook.answerPath(lesson)) ? "started"
                                               : "new";
}

Json describeLessonIn(const Workbook& workbook, const Lesson& lesson) {
  Json json = describeLesson(lesson);
  json["answer"] = workbook.answerPath(lesson).string();
  json["status"] = progressWord(workbook, lesson);
  json["passed"] = workbook.progressOf(lesson).passed;
  json["hints"] = lesson.text.hints.size();
  json["hints_opened"] = workbook.progressOf(lesson).hints;
  return json;
}

void listLessons(const Options& options, const Workbook& workbook) {
  const std::vector<Lesson>& lessons = workbook.course().lessons();
  const bool isFinished = workbook.passedCount() == std::ssize(lessons);
  if (options.json) {
    Json list = Json::array();
    std::string chapter;
    for (const Lesson& lesson : lessons) {
      if (!lesson.text.chapter.empty()) chapter = lesson.text.chapter;
      list.push_back(describeLessonIn(workbook, lesson));
      if (!chapter.empty()) list.back()["chapter"] = chapter;
    }
    return JsonOutput(true).print({{"folder", workbook.folder().string()},
                                   {"passed", workbook.passedCount()},
                                   {"next", isFinished ? Json() : Json(workbook.nextLesson().number)},
                                   {"lessons", list}});
  }
  for (const Lesson& lesson : lessons) {
    if (!lesson.text.chapter.empty())
      fmt::print("{}{}\n", lesson.number > 1 ? "\n" : "", lesson.text.chapter);
    fmt::print("{} {:2}  {:8} {}\n", !isFinished && &lesson == &workbook.nextLesson() ? '>' : ' ',
               lesson.number, progressWord(workbook, lesson), lesson.text.title);
  }
  fmt::print("\n{} of {} passed. Your answers are in {}\n", workbook.passedCount(), lessons.size(),
             workbook.folder().string());
}

void printLesson(const Options& options, const Workbook& workbook, const Lesson& lesson) {
  if (options.json) {
    Json json = describeLessonIn(workbook, lesson);
    json["text"] = formatPassage(lesson.text.body);
    return JsonOutput(true).print(json);
  }
  const std::size_t count = workbook.course().lessons().size();
  fmt::print("Lesson {} of {}: {}\n\n{}\n", lesson.number, count, lesson.text.title,
             formatPassage(lesson.text.body));
  const std::string answer = shellQuoted(workbook.answerPath(lesson).string());
  fmt::print("Edit:      {}\n", answer);
  fmt::print("Check it:  {}    (or --watch, for each save)\n", learnCommandLine(options, lesson, "--check"));
  if (lesson.scene) fmt::print("See it:    kernelscope render {} -o picture.png\n", answer);
  if (lesson.solution || !lesson.text.hints.empty())
    fmt::print("Stuck?     {}\n",
               learnCommandLine(options, lesson, lesson.text.hints.empty() ? "--solution" : "--hint"));
  if (workbook.passedCount() == static_cast<int>(count)) fmt::print("\nYou have passed every lesson.\n");
}

void printHints(const Options& options, Workbook& workbook, const Lesson& lesson) {
  workbook.openHint(lesson);
  const std::vector<Passage>& hints = lesson.text.hints;
  const int opened = workbook.progressOf(lesson).hints;
  if (options.json) {
    Json json = describeLessonIn(workbook, lesson);
    json["hint_texts"] = Json::array();
    for (int i = 0; i < opened; ++i) json["hint_texts"].push_back(formatPassage(hints[i]));
    return JsonOutput(true).print(json);
  }
  for (int i = 0; i < opened; ++i)
    fmt::print("Hint {} of {}\n{}\n", i + 1, hints.size(), formatPassage(hints[i]));
  if (opened < std::ssize(hints)) return fmt::print("Run this again for the next one.\n");
  fmt::print("There are no {}hints.{}\n", hints.empty() ? "" : "more ",
             lesson.solution ? " For the solution: " + learnCommandLine(options, lesson, "--solution") : "");
}

void printSolution(const Options& options, const Lesson& lesson) {
  if (!lesson.solution) reject({lesson.file.path}, "this course was handed out without its solutions");
  if (!options.json) return fmt::print("{}", lesson.solution->text);
  Json json = describeLesson(lesson);
  json["solution"] = lesson.solution->text;
  JsonOutput(true).print(json);
}

// Returns false if there is no window to be had, and the lesson can do without one.
bool showLessonInWindow(const Options& options, const Workbook& workbook, const Lesson& lesson) {
  const bool needsWindow =
      !options.frames.empty() || !options.screenshot.empty() || !options.transport.empty();
  if (!needsWindow && (options.learn.text || options.json || !options.windows.run || !hasDesktop()))
    return false;
  SourceFile::fromDisk(workbook.answerPath(lesson).string());  // the editor can open any text, but only text
  WindowRequest request = makeWindowRequest(options, Preset{.scene = kFirstScene});
  request.lesson = LessonRequest{workbook.course().folder(), workbook.folder(), lesson.number};
  JsonOutput json(options.json);
  try {
    json.print(toJson(openWindow(options, request)));
    return true;
  } catch (const DeviceError& error) {
    if (needsWindow || errorsGoUnseen()) throw;
    printDiagnostics({{{}, error.what(), Severity::Warning}});
    return false;
  }
}

}  // namespace

std::vector<std::string> learnActions(const Options& options) {
  const LearnOptions& learn = options.learn;
  std::vector<std::string> given;
  for (const auto& [flag, isGiven] : {std::pair{"--list", learn.list},
                                      {learn.watch ? "--watch" : "--check", learn.check || learn.watch},
                                      {"--text", learn.text},
                                      {"--hint", learn.hint},
                                      {"--solution", learn.solution},
                                      {"--hand-out", !learn.handOut.empty()},
                                      {"--grade", !learn.students.empty()}}) {
    if (isGiven) given.emplace_back(flag);
  }
  return given;
}

std::size_t deviceForLessons(const Options& options) {
  return chooseDevice(allDevices(), deviceChoice(options)).index;
}

CheckOptions checkOptionsForLessons(const Options& options) {
  CheckOptions check;
  check.seconds = options.timeout.value_or(check.seconds);
  return check;
}

std::string learnCommandLine(const Options& options, const Lesson& lesson, const std::string& flag) {
  std::string line = fmt::format("kernelscope learn {}", lesson.number);
  if (!options.learn.course.empty()) line += " --course " + shellQuoted(options.learn.course);
  if (!options.learn.answers.empty()) line += " --dir " + shellQuoted(options.learn.answers);
  return flag.empty() ? line : line + " " + flag;
}

Json describeLesson(const Lesson& lesson) {
  return {{"number", lesson.number},
          {"name", lesson.name()},
          {"title", lesson.text.title},
          {"file", lesson.fileName}};
}

int learnCommand(const Options& options) {
  const LearnOptions& learn = options.learn;
  requireOneLearnAction(options);
  Course course(learn.course);
  if (!learn.students.empty()) return gradeStudents(options, course);
  if (!learn.handOut.empty()) {
    handOutCourse(course, learn.handOut, deviceForLessons(options), checkOptionsForLessons(options));
    JsonOutput(options.json).print({{"folder", learn.handOut}, {"lessons", course.lessons().size()}});
    if (!options.json)
      fmt::print(
          "{} is ready for students. It holds the lessons, the files that they name, and the results to "
          "expect.\n",
          learn.handOut);
    return kSuccess;
  }

  Workbook workbook(std::move(course), learn.answers);
  printDiagnostics(workbook.takeWarnings());
  const Lesson& lesson =
      options.inputs.empty() ? workbook.nextLesson() : workbook.course().find(options.inputs[0]);
  if (learn.check || learn.watch) return checkLesson(options, workbook, lesson);
  if (learn.list) {
    listLessons(options, workbook);
  } else if (learn.solution) {
    printSolution(options, lesson);
  } else if (learn.hint) {
    printHints(options, workbook, lesson);
  } else {
    workbook.handOut(lesson);
    if (!showLessonInWindow(options, workbook, lesson)) printLesson(options, workbook, lesson);
  }
  printDiagnostics(workbook.takeWarnings());
  return kSuccess;
}

}  // namespace ks
