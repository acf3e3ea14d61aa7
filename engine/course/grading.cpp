#include "course/grading.h"

#include <kernelscope/device.h>

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <mutex>
#include <thread>

#include "base/task.h"
#include "base/text.h"
#include "check/references.h"
#include "check/reports/html.h"
#include "code/tokenizer.h"
#include "course/upload_names.h"
#include "platform/system.h"

namespace ks {
namespace {

std::string quotedNames(const std::vector<const SubmittedFile*>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const SubmittedFile* file : files) names.push_back(fmt::format("'{}'", portablePath(file->name)));
  return join(names, ", ");
}

// It is checked under the lesson's own file name, so that a verdict names no student and suits several.
struct HandedIn {
  const Student* student = nullptr;
  const SubmittedFile* file = nullptr;
  Mark* mark = nullptr;
  std::string exactText;

  std::vector<const SubmittedFile*> filesCalled(const fs::path& name, const Lesson& lesson) const {
    return name == lesson.fileName ? std::vector{file} : findUploadedInclude(*student, *file, name);
  }

  AnswerSource answerTo(const Lesson& lesson) const {
    return {lesson.fileName, [this, &lesson](const fs::path& name) {
              const std::vector<const SubmittedFile*> found = filesCalled(name, lesson);
              mark->isInDoubt |= found.size() > 1;
              if (found.size() > 1)
                reject({lesson.fileName}, "{} files could be '{}', so none is used: {}", found.size(),
                       name.string(), quotedNames(found));
              return found.empty() ? std::nullopt : std::optional(found[0]->read());
            }};
  }
};

// Answers to one lesson that a compiler cannot tell apart.
struct AlikeAnswers {
  const Lesson* lesson = nullptr;
  std::shared_ptr<ReferenceCache> references;
  std::vector<HandedIn> answers;
};

// With no comments. If `keepsMeaning`, a run of spaces or of line ends leaves one.
std::string strippedCode(std::string_view text, bool keepsMeaning) {
  std::string code = "\n";
  for (const Token& token : tokenize(text)) {
    if (token.kind == Token::Kind::LineEnd) {
      if (keepsMeaning && code.back() == ' ') code.pop_back();
      if (keepsMeaning && code.back() != '\n') code += '\n';
    } else if (token.kind != Token::Kind::Space && token.kind != Token::Kind::Comment) {
      code += token.text;
    } else if (keepsMeaning && code.back() != '\n' && code.back() != ' ') {
      code += ' ';
    }
  }
  return code;
}

std::string bareCodeOf(const std::vector<SourceFile>& files) {
  std::string code;
  for (const SourceFile& file : files)
    code += isShippedHeader(file) ? "" : strippedCode(file.text, false) + '\0';
  return code;
}

// Those that may be work, and that are the answer to no lesson.
std::string unusedFilesOf(const Student& student,
                          const std::vector<std::vector<const SubmittedFile*>>& answers) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<const SubmittedFile*> unused;
  for (const SubmittedFile& file : student.files) {
    const auto endsIn = [&](const char* ending) { return hasSuffix(file.name, ending); };
    const auto isAmong = [&](const auto& candidates) { return std::ranges::count(candidates, &file) > 0; };
    if (unused.size() < kMostNamed &&
        std::ranges::none_of(std::array{".h", ".png", ".toml", ".zip"}, endsIn) &&
        std::ranges::none_of(answers, isAmong))
      unused.push_back(&file);
  }
  return quotedNames(unused);
}

std::size_t markersFor(const Device& device) {
  constexpr std::uint64_t kBytesOfOneCheck = 768 << 20;
  // Each has a context of its own in a GPU's memory.
  const std::size_t cores = std::min(std::thread::hardware_concurrency(), device.isCpu() ? UINT_MAX : 4U);
  return std::max<std::size_t>(2, std::min<std::size_t>(cores, totalMemory() / kBytesOfOneCheck));
}

class Grader {
 public:
  Grader(ClassMarks& result, GradingOptions options) : result_(result), options_(std::move(options)) {
    options_.check.measuresSpeed = false;
  }

  // `found` has each student's files for it.
  void addLesson(std::size_t index, const std::vector<std::vector<const SubmittedFile*>>& found) {
    const Lesson& lesson = result_.lessons[index];
    const auto references = std::make_shared<ReferenceCache>();
    std::map<std::string, std::size_t> groupOf;
    std::map<std::string, std::vector<std::size_t>> authorsOf;
    for (std::size_t s = 0; s < found.size(); ++s) {
      Mark& mark = result_.marks[s][index];
      if (found[s].size() != 1) {
        markWithoutAnswer(lesson, result_.students[s], found[s], mark);
        continue;
      }
      HandedIn handedIn{&result_.students[s], found[s][0], &mark};
      mark.file = handedIn.file->path;
      if (handedIn.file->name != lesson.fileName) mark.otherName = portablePath(handedIn.file->name);
      std::string meaning;
      try {
        const std::vector<SourceFile> files = readAnswerFiles(lesson, handedIn.answerTo(lesson));
        for (const SourceFile& file : files) {
          handedIn.exactText += file.path + '\0' + (file.embedded ? "" : file.text) + '\0';
          meaning += file.path + '\0' + (file.embedded ? "" : strippedCode(file.text, true)) + '\0';
        }
        authorsOf[bareCodeOf(files)].push_back(s);
      } catch (const InputError&) {
        handedIn.exactText = meaning = std::to_string(s);  // its check will say why
      }
      const auto [group, isNew] = groupOf.try_emplace(meaning, groups_.size());
      if (isNew) groups_.push_back({&lesson, references});
      groups_[group->second].answers.push_back(std::move(handedIn));
    }
    authorsOf.erase(bareCodeOf(lesson.files()));
    for (const auto& [code, students] : authorsOf) {
      if (students.size() > 1)
        result_.identical.push_back(
            {index, students, lesson.solution && code.starts_with(bareCodeOf({*lesson.solution}))});
    }
  }

  void markAll() {
    const Device& device = allDevices().at(options_.device);
    parallelFor(groups_.size(), markersFor(device), [&](std::size_t i) { markAlike(groups_[i], true); });
    // On a GPU, one student's endless kernel holds up the others'.
    for (const AlikeAnswers& group : groups_) {
      const auto wasHeldUp = [](const Finding& finding) {
        return finding.kind == Finding::Kind::Timeout || finding.kind == Finding::Kind::Driver;
      };
      if (!device.isCpu() && std::ranges::any_of(group.answers[0].mark->verdict.findings, wasHeldUp))
        markAlike(group, false);
    }
  }

 private:
  void countOne() {
    const std::lock_guard lock(reporting_);
    if (options_.onMarked) options_.onMarked();
  }

  std::shared_ptr<const std::string> htmlOf(const Lesson& lesson, const Verdict& verdict,
                                            const char* status) const {
    if (!options_.writesFeedback) return nullptr;
    const std::string weight =
        result_.isWeighted() ? fmt::format("weight {:g}", lesson.weight.value_or(1)) : "";
    return std::make_shared<const std::string>(
        verdictHtml(verdict,
                    fmt::format("{}. {}{}", lesson.number, lesson.text.title,
                                lesson.isEmulated() ? " (emulated sharing)" : ""),
                    weight, status));
  }

  void markWithoutAnswer(const Lesson& lesson, const Student& student,
                         const std::vector<const SubmittedFile*>& files, Mark& mark) {
    mark.isMissing = files.empty();
    mark.isInDoubt = !files.empty();
    const std::string message = mark.isMissing
                                    ? "there is no answer: the file is missing"
                                    : fmt::format("{} files could be the answer, so none is marked: {}",
                                                  files.size(), quotedNames(files));
    mark.verdict = {.scene = lesson.name(),
                    .findings = {{Finding::Kind::BadInput, {{lesson.fileName}, message}}}};
    mark.html = htmlOf(lesson, mark.verdict, mark.word());
    mark.verdict.findings[0].diagnostic.location.file =
        mark.isMissing ? (fs::path(student.folder) / lesson.fileName).string() : files[0]->path;
    countOne();
  }

  Mark check(const AlikeAnswers& group, const HandedIn& handedIn) const {
    CheckOptions options = options_.check;
    options.references = group.references;
    Mark mark{{.scene = group.lesson->name()}};
    try {
      mark.verdict = checkAnswer(*group.lesson, handedIn.answerTo(*group.lesson), options_.device, options);
    } catch (const std::exception& error) {
      mark.verdict.skipReason = describe(error);
    }
    mark.html = htmlOf(*group.lesson, mark.verdict, mark.word());
    mark.verdict.picture.reset();
    for (Finding& finding : mark.verdict.findings) finding = {finding.kind, finding.diagnostic};
    return mark;
  }

  // A pass holds for them all. A failure names lines, so it holds only for the very same text.
  void markAlike(const AlikeAnswers& group, bool counts) {
    std::map<std::string_view, Mark> known;
    for (const HandedIn& handedIn : group.answers) {
      const bool hasPassed = !known.empty() && known.begin()->second.isPass();
      if (!hasPassed && !known.contains(handedIn.exactText))
        known[handedIn.exactText] = check(group, handedIn);
      const Mark& shared = hasPassed ? known.begin()->second : known.at(handedIn.exactText);
      handedIn.mark->verdict = shared.verdict;
      handedIn.mark->html = shared.html;
      for (Finding& finding : handedIn.mark->verdict.findings) {
        std::string& file = finding.diagnostic.location.file;
        if (const auto own = handedIn.filesCalled(file, *group.lesson); own.size() == 1) file = own[0]->path;
      }
      if (counts) countOne();
    }
  }

  ClassMarks& result_;
  GradingOptions options_;
  std::vector<AlikeAnswers> groups_;
  std::mutex reporting_;
};

}  // namespace

int ClassMarks::passedCount(std::size_t student) const {
  return static_cast<int>(std::ranges::count_if(marks.at(student), &Mark::isPass));
}

bool ClassMarks::isWeighted() const {
  return std::ranges::any_of(lessons, [](const Lesson& lesson) { return lesson.weight.has_value(); });
}

double ClassMarks::score(std::size_t student) const {
  double sum = 0;
  for (std::size_t i = 0; i < lessons.size(); ++i)
    sum += marks.at(student)[i].isPass() ? lessons[i].weight.value_or(1) : 0;
  return sum;
}

double ClassMarks::fullScore() const {
  double sum = 0;
  for (const Lesson& lesson : lessons) sum += lesson.weight.value_or(1);
  return sum;
}

ClassMarks gradeClass(const std::vector<Lesson>& lessons, std::vector<Student> students,
                      GradingOptions options) {
  ClassMarks result{options.onlyLesson ? std::vector{lessons.at(*options.onlyLesson - 1)} : lessons,
                    std::move(students)};
  result.marks.assign(result.students.size(), std::vector<Mark>(result.lessons.size()));
  // By lesson of the course, then student.
  std::vector<std::vector<std::vector<const SubmittedFile*>>> found(lessons.size());
  for (const Student& student : result.students) {
    auto answers = findAnswers(lessons, student);
    result.unusedFiles.push_back(unusedFilesOf(student, answers));
    for (std::size_t i = 0; i < lessons.size(); ++i) found[i].push_back(std::move(answers[i]));
  }
  Grader grader(result, std::move(options));
  for (std::size_t i = 0; i < result.lessons.size(); ++i)
    grader.addLesson(i, found[result.lessons[i].number - 1]);
  grader.markAll();
  return result;
}

}  // namespace ks
