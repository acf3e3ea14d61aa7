#include "course/answer.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "check/baseline.h"
#include "course/host_check.h"
#include "course/kernel_heads.h"

namespace ks {
namespace {

std::vector<std::string_view> declarationLines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line);
  std::erase_if(lines, [](std::string_view line) {
    return !line.starts_with("//@") || line.starts_with("//@ explain") || line.starts_with("//@ check");
  });
  return lines;
}

// The student has no use for a line of the lesson's file, but their copy has the same line.
void pointAtCopy(Location& where, const SourceFile& lesson, const SourceFile& copy) {
  if (where.file != lesson.path) return;
  const std::vector<std::string_view> original = split(lesson.text, '\n');
  const std::vector<std::string_view> lines = split(copy.text, '\n');
  const auto found = where.line < 1 || where.line > std::ssize(original)
                         ? lines.end()
                         : std::ranges::find(lines, original[where.line - 1]);
  where.file = copy.path;
  where.line = found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1;
}

void explainToStudent(Verdict& verdict, const Lesson& lesson, const Scene& answer) {
  const bool failedToBuild = std::ranges::count(verdict.findings, Finding::Kind::Compile, &Finding::kind) > 0;
  for (Finding& finding : verdict.findings)
    pointAtCopy(finding.diagnostic.location, lesson.scene->file(), answer.file());
  for (Finding& finding : adviseOnKernelHeads(lesson, answer, failedToBuild))
    verdict.findings.push_back(std::move(finding));
  const std::vector<std::string_view> own = declarationLines(answer.file().text);
  if (own.empty() || own == declarationLines(lesson.scene->file().text)) return;
  verdict.findings.push_back({Finding::Kind::BadInput,
                              {{answer.file().path},
                               "your //@ lines differ from the lesson's, and the check goes by the lesson's",
                               Severity::Warning}});
}

bool namesSolution(const BufferCheck& line) {
  return lowercase(portablePath(normalPath(pathFrom("", line.file))))
      .starts_with(std::string(kSolutionsFolder) + "/");
}

// The plain version that an answer is compared with, or timed against, is never the student's own.
void compareWithSolution(const Lesson& lesson, CheckSpec& checks) {
  const auto redirect = [&](BufferCheck& line) {
    if (line.kind == BufferCheck::Kind::AgainstScene && line.file.empty())
      line.file = fmt::format("{}/{}", kSolutionsFolder, fs::path(lesson.solution->path).filename().string());
  };
  std::ranges::for_each(checks.buffers, redirect);
  if (checks.speed) redirect(*checks.speed);
}

// The buffers that would have been compared with the solution's are kept instead, for a baseline.
CheckResult checkWithoutSolution(Scene scene, std::size_t device, const CheckOptions& options) {
  CheckSpec& checks = scene.spec.checks;
  std::set<std::string> recorded;
  for (BufferCheck& line : checks.buffers) {
    if (!namesSolution(line)) continue;
    if (line.isMeasured())
      reject(line.location, "students need the file that 'by=' names, so move it out of {}/",
             kSolutionsFolder);
    line.kind = BufferCheck::Kind::Repeats;
    line.file.clear();
    recorded.insert(line.buffer);
  }
  checks.speed.reset();
  checks.speedRange.reset();
  CheckResult result = runSceneCheck(std::make_shared<const Scene>(std::move(scene)), device, options);
  std::erase_if(result.checkedBuffers,
                [&](const CheckedBuffer& kept) { return !recorded.contains(kept.buffer); });
  return result;
}

Verdict checkAgainstRecord(const Lesson& lesson, const Scene& scene, std::size_t device,
                           const CheckOptions& options) {
  CheckResult result = checkWithoutSolution(scene, device, options);
  Verdict& verdict = result.verdict;
  verdict.scene = lesson.name();
  if (result.checkedBuffers.empty()) return verdict;
  // A wrong value matters more than its cost.
  std::vector<Finding> costs = std::exchange(verdict.findings, {});
  compareWithBaseline(lesson.folder() / kExpectedFolder, result, BaselineOf::Solution);
  if (verdict.findings.empty()) verdict.findings = std::move(costs);
  return verdict;
}

Verdict checkKernels(const Lesson& lesson, const Scene& answer, std::size_t device,
                     const CheckOptions& options) {
  Verdict verdict{.findings = findRenamedKernels(lesson, answer)};
  if (!verdict.findings.empty()) return verdict;
  Scene scene = answer;
  std::vector<CheckCase>& cases = scene.spec.checks.cases;
  if (cases.empty() && !lesson.hiddenCases.empty()) cases.emplace_back();
  cases.insert(cases.end(), lesson.hiddenCases.begin(), lesson.hiddenCases.end());
  if (lesson.solution) compareWithSolution(lesson, scene.spec.checks);
  verdict = lesson.solution ? checkScene(std::make_shared<const Scene>(scene), device, options)
                            : checkAgainstRecord(lesson, scene, device, options);
  for (const Finding& finding : verdict.findings) {
    if (finding.kind != Finding::Kind::Reference && finding.kind != Finding::Kind::Baseline) continue;
    reject(finding.diagnostic.location, "the course is at fault, not the answer; {}",
           finding.diagnostic.message);
  }
  if (!verdict.findings.empty()) explainToStudent(verdict, lesson, answer);
  return verdict;
}

}  // namespace

Verdict checkAnswer(const Lesson& lesson, const AnswerSource& answer, std::size_t device,
                    CheckOptions options) {
  options.isBeingEdited = options.valuesSuffice = options.keepsPrinted = true;
  Verdict verdict;
  ScenePtr scene;
  std::vector<SourceFile> program;
  try {
    if (lesson.scene)
      scene = readAnswerScene(lesson, answer);
    else
      program = readAnswerFiles(lesson, answer);
  } catch (const InputError& error) {
    for (const Diagnostic& problem : error.diagnostics())
      verdict.findings.push_back({Finding::Kind::BadInput, problem});
  }
  if (scene) verdict = checkKernels(lesson, *scene, device, options);
  if (!program.empty()) verdict = checkHostProgram(lesson, program, device, options);
  verdict.scene = lesson.name();
  return verdict;
}

Verdict recordSolution(const Lesson& lesson, const fs::path& folder, std::size_t device,
                       CheckOptions options) {
  const AnswerSource solution = answerOnDisk(lesson.solution.value().path);
  if (!lesson.scene) return checkAnswer(lesson, solution, device, options);
  options.isBeingEdited = options.valuesSuffice = true;
  CheckResult result = checkWithoutSolution(*readAnswerScene(lesson, solution), device, options);
  result.verdict.scene = lesson.name();
  if (result.verdict.status() == Verdict::Status::Passed) recordBaseline(folder, result);
  return result.verdict;
}

}  // namespace ks
